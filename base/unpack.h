/* A file's bytes, whether it is plain, compressed (gz, bz2, xz) or in an archive (zip, rar, 7z, tar). The
 * kind is told by content. "pack.zip/folder/a.dem" names a member; an archive's own path, its first file.
 * Errors begin with the path. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Unpack Unpack;

/* More than `limit` unpacked bytes is a FAULT_LIMIT: here if the size is declared, else when it is passed. */
Unpack *unpack_open(const char *path, uint64_t limit, GError **error);
void unpack_free(Unpack *unpack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unpack, unpack_free)

/* How many bytes were read: 0 at the end, -1 on an error. */
gssize unpack_read(Unpack *unpack, uint8_t *buffer, size_t size, GError **error);

GBytes *unpack_all(const char *path, uint64_t limit, GError **error);

/* Says from a member's name and first bytes whether it is wanted. */
typedef bool (*UnpackFilter)(const char *name, const uint8_t *head, size_t size);

/* Paths (of char *) for an archive's wanted members. Any other file gives just its own path. */
GPtrArray *unpack_list(const char *path, uint64_t limit, UnpackFilter wanted, GError **error);

/* The file on disk that holds `path`: itself, or the archive it leads into. NULL if there is none. */
char *unpack_container(const char *path);
