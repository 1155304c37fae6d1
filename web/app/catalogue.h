/* The matches in the user's folders, which a thread of its own indexes. Any thread may call these. */
#pragma once

#include "web/app/host.h"

#include <jansson.h>

typedef struct Catalogue Catalogue;

/* Borrows the host, and begins to index. */
Catalogue *catalogue_new(const AppHost *host);
void catalogue_free(Catalogue *catalogue);

/* Looks through the folders again, as the preferences now stand. */
void catalogue_refresh(Catalogue *catalogue);

json_t *catalogue_matches(Catalogue *catalogue);

/* Sets `revision`, `indexing` and `problems`. */
void catalogue_describe(Catalogue *catalogue, json_t *state);

/* Newly allocated; NULL if no match has this id. */
char *catalogue_path(Catalogue *catalogue, const char *id);
