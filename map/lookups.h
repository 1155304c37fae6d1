/* Which game files a result depends on. A lookup is a name that was searched for, found or not, so asking
 * again notices a map that has since been installed as well as one that has changed. */
#pragma once

#include "base/digest.h"

/* "MOD/NAME" in ASCII, with other bytes escaped as in a URI; newly allocated. */
char *lookup_new(const char *mod, const char *name);

/* Adds the content of all that the lookups (of char *) find today. `chosen` and `near` are as for
 * folders_new. */
void lookups_digest(const GPtrArray *lookups, const char *const *chosen, const char *near, Digest *digest);
