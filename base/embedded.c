#include "base/embedded.h"

#include <glib.h>

const EmbeddedFile *embedded_find(const char *path)
{
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (g_ascii_strcasecmp(file->path, path) == 0)
            return file;
    }
    return NULL;
}
