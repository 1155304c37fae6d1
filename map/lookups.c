#include "map/lookups.h"

#include "base/job.h"
#include "map/folders.h"

#include <glib/gstdio.h>
#include <string.h>

char *lookup_new(const char *mod, const char *name)
{
    GString *lookup = g_string_new(NULL);
    g_string_append_uri_escaped(lookup, mod, NULL, FALSE);
    g_string_append_c(lookup, '/');
    g_string_append_uri_escaped(lookup, name, "/", FALSE);
    return g_string_free(lookup, FALSE);
}

/* Every demo of a batch asks about the same large WADs, so each version of a file is read once. */
static void add_file(Digest *digest, const char *path)
{
    static const JobTable DIGESTS = {g_free}; /* by version */
    GStatBuf facts = {0};
    g_stat(path, &facts);
    g_autofree char *version = g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s",
                                               (gint64)facts.st_size, (gint64)facts.st_mtime, path);
    GHashTable *known = job_lock_table(&DIGESTS);
    if (!g_hash_table_contains(known, version))
        g_hash_table_insert(known, g_strdup(version), digest_of_file(path));
    const char *content = g_hash_table_lookup(known, version);
    job_unlock_table(&DIGESTS);
    digest_add_text(digest, content ? content : "unreadable");
}

void lookups_digest(const GPtrArray *lookups, const char *const *chosen, const char *near, Digest *digest)
{
    g_autoptr(GHashTable) games =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)folders_free);
    for (guint i = 0; i < lookups->len; i++) {
        const char *lookup = lookups->pdata[i], *slash = strchr(lookup, '/');
        g_autofree char *mod = slash ? g_uri_unescape_segment(lookup, slash, NULL) : NULL;
        g_autofree char *name = slash ? g_uri_unescape_string(slash + 1, NULL) : NULL;
        digest_add_text(digest, lookup);
        if (!mod || !name)
            continue;
        if (!g_hash_table_contains(games, mod))
            g_hash_table_insert(games, g_strdup(mod), folders_new(chosen, near, mod));
        g_autoptr(GPtrArray) copies = folders_find_all(g_hash_table_lookup(games, mod), name);
        for (guint n = 0; n < copies->len; n++)
            add_file(digest, copies->pdata[n]);
    }
}
