/* The files in a file, whether it is plain, compressed (gz, bz2, xz) or an archive (zip, rar, 7z, tar), and
 * in the archives in that. The kind is told by content. "pack.zip/folder/a.dem" names a member. All is read
 * once and in order, so a pipe serves as well as a file. Errors begin with the path.
 *
 * No output may take the place of a file that was opened here. */
#pragma once

#include "base/digest.h"
#include "base/reader.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Unpack Unpack;

/* Stands before the first file. One of more than `limit` unpacked bytes is a FAULT_LIMIT when it is read. */
Unpack *unpack_begin(const char *path, uint64_t limit, GError **error);
void unpack_free(Unpack *unpack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unpack, unpack_free)

typedef enum {
    UNPACK_FILE,
    UNPACK_FAULT, /* the error says what cannot be read; more may follow */
    UNPACK_END,
} UnpackStep;

UnpackStep unpack_next(Unpack *unpack, GError **error);

/* Stands at the first file. */
Unpack *unpack_open(const char *path, uint64_t limit, GError **error);

/* These are about the file at which it stands. */

/* What it declares, which is only a guess at what it holds. */
uint64_t unpack_size_hint(const Unpack *unpack);

const char *unpack_path(const Unpack *unpack);

/* False if it is the very file that was asked for. */
bool unpack_is_member(const Unpack *unpack);

/* False for a plain or merely compressed file, which no other can follow. */
bool unpack_in_archive(const Unpack *unpack);

/* Its first bytes, which unpack_read still gives. Empty if they cannot be read. */
Reader unpack_head(const Unpack *unpack);

/* How many bytes were read: 0 at the end, -1 on an error. */
gssize unpack_read(Unpack *unpack, uint8_t *buffer, size_t size, GError **error);

/* Reads to the end, and keeps nothing. */
bool unpack_skip(Unpack *unpack, GError **error);

/* From now on, what is read of it is added to `digest`, which may be NULL. */
void unpack_digest_into(Unpack *unpack, Digest *digest);

/* The whole of the first file. What a pipe gave is kept, so that it can be asked for again. */
GBytes *unpack_all(const char *path, uint64_t limit, GError **error);

/* Whether a file that begins so is compressed or an archive. */
bool unpack_is_packed(Reader head);
