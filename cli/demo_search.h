/* Finds the demos in files, archives and folders, and names each one's output. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    char *name;    /* for its output: a relative path without an ending, unlike any other's */
    GError *error; /* why `path` gives no demo; usually NULL */
} FoundDemo;

/* Of FoundDemo *, in the order given and each once. Folders are searched by name, subfolders too. */
GPtrArray *demo_search(const char *const *paths);

/* The file's name without its folder and its demo and archive endings; newly allocated. */
char *demo_stem(const char *path);
