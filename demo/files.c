#include "demo/files.h"

#include "base/error.h"
#include "base/input.h"
#include "demo/demo.h"
#include "demo/wire/signature.h"

#define DEMO_ENDINGS "(?<=.)(\\.(dem|zip|rar|7z|tar|tgz|gz|bz2|xz))+$"
#define OTHER_COMPRESSED_FILE "\\.(?!dem\\.|tar\\.)[a-z]{2,4}\\.(gz|bz2|xz)$" /* such as a.bsp.bz2 */
#define NAME_MATCHING (G_REGEX_CASELESS | G_REGEX_RAW)

bool demo_name_fits(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return name[0] != '.' && g_regex_match_simple(DEMO_ENDINGS, name, NAME_MATCHING, 0) &&
           !g_regex_match_simple(OTHER_COMPRESSED_FILE, name, NAME_MATCHING, 0);
}

bool demo_content_fits(const char *path)
{
    g_autoptr(Unpack) unpack = unpack_open(path, DEMO_BYTES_MAX, NULL);
    return unpack && (unpack_in_archive(unpack) || signature_is_demo(unpack_head(unpack)));
}

char *demo_stem(const char *path)
{
    g_autofree char *name = g_path_get_basename(input_is_standard(path) ? "stdin" : path);
    g_autoptr(GRegex) endings = g_regex_new(DEMO_ENDINGS, NAME_MATCHING, 0, NULL);
    return g_regex_replace_literal(endings, name, -1, 0, "", 0, NULL);
}

/* One that only bears a demo's name counts too, so that reading it says what is wrong with it. */
static bool at_demo(const Unpack *unpack)
{
    return !unpack_is_member(unpack) || signature_is_demo(unpack_head(unpack)) ||
           demo_name_fits(unpack_path(unpack));
}

UnpackStep demo_next(Unpack *unpack, GError **error)
{
    UnpackStep step = unpack_next(unpack, error);
    while (step == UNPACK_FILE && !at_demo(unpack))
        step = unpack_next(unpack, error);
    return step;
}

static void add_demos(DemoList *list, Unpack *unpack)
{
    GError *fault = NULL;
    for (UnpackStep step; (step = demo_next(unpack, &fault)) != UNPACK_END;) {
        if (step == UNPACK_FAULT)
            g_ptr_array_add(list->faults, g_steal_pointer(&fault));
        else
            g_ptr_array_add(list->paths, g_strdup(unpack_path(unpack)));
    }
}

DemoList demo_list(const char *path)
{
    DemoList list = {g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free)};
    if (input_is_pipe(path)) {
        g_ptr_array_add(list.paths, g_strdup(path));
        return list;
    }
    GError *fault = NULL;
    g_autoptr(Unpack) unpack = unpack_begin(path, DEMO_BYTES_MAX, &fault);
    if (unpack)
        add_demos(&list, unpack);
    else
        g_ptr_array_add(list.faults, fault);
    return list;
}

void demo_list_clear(DemoList *list)
{
    g_clear_pointer(&list->paths, g_ptr_array_unref);
    g_clear_pointer(&list->faults, g_ptr_array_unref);
}
