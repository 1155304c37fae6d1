/* Files that the build puts into the program: overviews/ and the pages under web/. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* from the project's root: "overviews/de_nuke.txt" */
    const char *text; /* followed by a NUL */
    size_t size;
} EmbeddedFile;

/* Ends with a NULL path. */
extern const EmbeddedFile embedded_files[];

/* Ignores letter case; NULL if there is no such file. */
const EmbeddedFile *embedded_find(const char *path);
