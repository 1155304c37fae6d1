/* Tells whether two runs of bytes are the same, at a small part of the cost of reading a demo. It is 128-bit
 * MurmurHash3, so it is no guard against somebody who forges a match. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct AVMurMur3 Digest;

Digest *digest_new(void);
void digest_free(Digest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Digest, digest_free)

void digest_add(Digest *digest, const void *bytes, size_t size);

/* With its terminator, so that "ab", "c" differs from "a", "bc". */
void digest_add_text(Digest *digest, const char *text);

/* 32 hexadecimal digits, newly allocated. Nothing may be added afterwards. */
char *digest_finish(Digest *digest);

/* Of a file's bytes as they are on disk; NULL if it cannot be read. */
char *digest_of_file(const char *path);
