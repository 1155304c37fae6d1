/* Which demos the walk's files hold, and what the index remembers of them. */
#pragma once

#include "library/store.h"
#include "library/walk.h"

/* One demo in one file. */
typedef struct {
    const LibraryFile *file;
    char *path;
    const char *member; /* the end of `path`: "" unless it lies in an archive */
    char *date;         /* as LibraryDemo's */
    char *content;      /* NULL until it has been read */
    bool may_be_known;  /* the index has a file of this size, so it may only have been moved or copied */
    bool has_failed;
} DemoSource;

/* A new array of DemoSource *, in the walk's order. Opens only files that are new or have changed. */
GPtrArray *sources_list(Store *store, LibraryWalk *walk, GError **error);

/* Within a transaction that writes. */
void source_remember_content(Store *store, const DemoSource *source);

/* Forgets the files that are gone from the walk's folders, and the demos that no file holds any more. */
bool sources_forget_missing(Store *store, const LibraryWalk *walk, GError **error);
