#include "cli/demo_search.h"

#include "base/error.h"
#include "base/output.h"
#include "base/platform.h"
#include "base/safe_text.h"
#include "base/unpack.h"
#include "demo/demo.h"

#include <string.h>

#define DEMO_ENDINGS "(?<=.)(\\.(dem|zip|rar|7z|tar|tgz|gz|bz2|xz))+$"
#define OTHER_COMPRESSED_FILE "\\.(?!dem\\.|tar\\.)[a-z]{2,4}\\.(gz|bz2|xz)$" /* such as a.bsp.bz2 */
#define NAME_MATCHING (G_REGEX_CASELESS | G_REGEX_RAW)

typedef struct {
    GPtrArray *found;
    GHashTable *visited; /* resolved paths: links may lead in a circle */
} Search;

static void found_demo_free(gpointer data)
{
    FoundDemo *demo = data;
    g_free(demo->path);
    g_free(demo->name);
    g_clear_error(&demo->error);
    g_free(demo);
}

char *demo_stem(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GRegex) endings = g_regex_new(DEMO_ENDINGS, NAME_MATCHING, 0, NULL);
    return g_regex_replace_literal(endings, name, -1, 0, "", 0, NULL);
}

/* Takes `name` and `error`. */
static void add(Search *search, const char *path, char *name, GError *error)
{
    FoundDemo *demo = g_new(FoundDemo, 1);
    *demo = (FoundDemo){g_strdup(path), name, error};
    g_ptr_array_add(search->found, demo);
}

/* A member's name comes from the archive's author, so it must not choose a folder. */
static char *member_name(const char *archive_name, const char *member)
{
    g_autofree char *stem = demo_stem(member);
    g_autofree char *safe = safe_file_name(stem);
    return g_build_filename(archive_name, safe, NULL);
}

static void search_file(Search *search, const char *path, const char *folder_name, bool named_by_user)
{
    g_autofree char *container = unpack_container(path);
    if (container)
        output_protect(container);
    g_autofree char *stem = demo_stem(path);
    g_autofree char *name = g_build_filename(folder_name, stem, NULL);
    GError *error = NULL;
    g_autoptr(GPtrArray) members = demo_list(path, &error);
    if (members && members->len == 0 && named_by_user)
        fail(&error, FAULT_INPUT, "%s: this archive holds no demo", path);
    if (error)
        add(search, path, g_strdup(name), error);
    for (guint i = 0; members && i < members->len; i++) {
        const char *member = members->pdata[i];
        add(search, member, members->len == 1 ? g_strdup(name) : member_name(name, member), NULL);
    }
}

static bool first_visit(Search *search, const char *path)
{
    return g_hash_table_add(search->visited, platform_resolve_path(path));
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool may_hold_demos(const char *name)
{
    return g_regex_match_simple(DEMO_ENDINGS, name, NAME_MATCHING, 0) &&
           !g_regex_match_simple(OTHER_COMPRESSED_FILE, name, NAME_MATCHING, 0);
}

static void search_folder(Search *search, const char *folder, const char *folder_name)
{
    GError *error = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &error);
    if (!listing) {
        add(search, folder, g_strdup(folder_name), error);
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len && !cancelled(NULL); i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *name = g_build_filename(folder_name, names->pdata[i], NULL);
        const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (is_folder && first_visit(search, path))
            search_folder(search, path, name);
        else if (!is_folder && may_hold_demos(names->pdata[i]) && first_visit(search, path))
            search_file(search, path, folder_name, false);
    }
}

/* Demos that would share a name each add a digest of their path. Unlike a count, it stays the same when
 * more demos arrive, so a later batch cannot take one demo's output for another's. */
static void separate_namesakes(GPtrArray *found)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->len; i++) {
        const FoundDemo *demo = found->pdata[i];
        if (!g_hash_table_add(seen, g_ascii_strdown(demo->name, -1)))
            g_hash_table_add(repeated, g_ascii_strdown(demo->name, -1));
    }
    for (guint i = 0; i < found->len; i++) {
        FoundDemo *demo = found->pdata[i];
        g_autofree char *key = g_ascii_strdown(demo->name, -1);
        if (!g_hash_table_contains(repeated, key))
            continue;
        g_autofree char *shared_name = demo->name;
        g_autofree char *absolute = g_canonicalize_filename(demo->path, NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, absolute, -1);
        demo->name = g_strdup_printf("%s-%.8s", shared_name, digest);
    }
}

GPtrArray *demo_search(const char *const *paths)
{
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {g_ptr_array_new_with_free_func(found_demo_free), visited};
    for (; *paths; paths++) {
        if (!first_visit(&search, *paths))
            continue;
        if (g_file_test(*paths, G_FILE_TEST_IS_DIR))
            search_folder(&search, *paths, "");
        else
            search_file(&search, *paths, "", true);
    }
    separate_namesakes(search.found);
    return search.found;
}
