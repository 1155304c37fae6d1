/* What writing and reading an entry must agree on. */
#pragma once

#include "library/entry.h"

enum { BLOB_ITEMS, BLOB_SIDES, BLOB_TEXTS, MOMENT_BLOBS };

/* SQLite does not notice damage within a value, and moments are used as indexes. Newly allocated. */
char *entry_digest_moments(const SqlValue blobs[MOMENT_BLOBS], size_t player_count);
