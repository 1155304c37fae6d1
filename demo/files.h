/* Which files are demos: in a folder by their names, in an archive by their content too. */
#pragma once

#include "base/unpack.h"

/* Whether a file of this name is taken for a demo, or for an archive that may hold some. */
bool demo_name_fits(const char *path);

/* Whether its first bytes are those of a demo or an archive, whatever its name. Not for a pipe. */
bool demo_content_fits(const char *path);

/* The file's name without its folder and its demo and archive endings; newly allocated. */
char *demo_stem(const char *path);

/* Like unpack_next, but passes over the members that are no demos. */
UnpackStep demo_next(Unpack *unpack, GError **error);

typedef struct {
    GPtrArray *paths;  /* of char *, such as "pack.zip/a.dem" */
    GPtrArray *faults; /* of GError *: what could not be looked through, and may hold more */
} DemoList;

/* The demos in an archive. Any other file gives its own path, and so does a pipe, which is left unread. */
DemoList demo_list(const char *path);
void demo_list_clear(DemoList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DemoList, demo_list_clear)
