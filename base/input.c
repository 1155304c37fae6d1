#include "base/input.h"

#include <string.h>

bool input_is_standard(const char *path)
{
    return strcmp(path, STANDARD_INPUT) == 0;
}

bool input_is_pipe(const char *path)
{
    return input_is_standard(path) || (g_file_test(path, G_FILE_TEST_EXISTS) &&
                                       !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR));
}

const char *input_title(const char *path)
{
    return input_is_standard(path) ? "standard input" : path;
}

char *input_container(const char *path)
{
    g_autofree char *file = g_strdup(path);
    if (input_is_standard(file) || g_file_test(file, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);
    for (size_t end = strlen(file); end-- > 0;) {
        if (!G_IS_DIR_SEPARATOR(file[end]))
            continue;
        file[end] = '\0';
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&file);
    }
    return NULL;
}
