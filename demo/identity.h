/* Knows a demo by its content, under whatever name and in whatever archive it lies. Paths are those that
 * demo_list gives. A pipe is never read here, so nothing is known of it. */
#pragma once

#include <glib.h>

enum { NO_ORIGINAL = -1 };

/* The digest of its unpacked bytes, as far as they can be read; NULL if it cannot be opened. It equals what
 * DemoOptions.digest gives, which costs no second reading. */
char *demo_digest(const char *path);

/* For each path, the index of the demo of which it is a copy, or NO_ORIGINAL; newly allocated. The original
 * is the first of the longest, so half a download is a copy of the whole. Only demos that begin alike are
 * read to their ends. */
int *demo_find_originals(const char *const *paths, size_t count);
