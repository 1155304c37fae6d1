#include "library/search.h"

#include "library/entry.h"
#include "library/library_private.h"

enum { MOST_ATTEMPTS = 3 };

bool library_find_subjects(const Library *library, const MomentFilter *filter, FilterSubjects *subjects,
                           GError **error)
{
    *subjects = (FilterSubjects){ANYONE, ANYONE, ANYONE};
    return (!filter->team || library_find_club(library, filter->team, &subjects->team, error)) &&
           (!filter->player || library_find_human(library, filter->player, &subjects->player, error)) &&
           (!filter->victim || library_find_human(library, filter->victim, &subjects->victim, error));
}

bool library_subjects_in(const LibraryDemo *demo, const MomentFilter *filter, FilterSubjects everywhere,
                         FilterSubjects *here)
{
    *here =
        (FilterSubjects){everywhere.player == ANYONE ? ANYONE : library_player_in(demo, everywhere.player),
                         everywhere.victim == ANYONE ? ANYONE : library_player_in(demo, everywhere.victim),
                         everywhere.team == ANYONE ? ANYONE : library_team_in(demo, everywhere.team)};
    return here->player != -1 && here->victim != -1 && here->team != -1 &&
           (!filter->map || library_demo_is_on(demo, filter->map));
}

static void demo_moments_clear(DemoMoments *found)
{
    g_array_unref(found->moments);
    g_ptr_array_unref(found->texts);
}

static gpointer copy_text(gconstpointer text, G_GNUC_UNUSED gpointer data)
{
    return g_strdup(text);
}

static GArray *search_once(Library *library, const MomentFilter *filter, bool *is_overtaken, GError **error)
{
    FilterSubjects everywhere, here;
    if (!library_find_subjects(library, filter, &everywhere, error))
        return NULL;
    g_autoptr(GArray) answer = g_array_new(false, false, sizeof(DemoMoments));
    g_array_set_clear_func(answer, (GDestroyNotify)demo_moments_clear);
    g_autoptr(GByteArray) items = g_byte_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    store_begin(library->store, false);
    for (guint i = 0; i < library->matches->len; i++) {
        const LibraryDemo *demo = library->matches->pdata[i];
        MomentList list = {0};
        if ((*is_overtaken = entry_is_replaced(library->store, demo)))
            break;
        if (!library_subjects_in(demo, filter, everywhere, &here))
            continue;
        if (!entry_read_moments(library->store, demo, filter->kind, items, texts, &list))
            store_note_damage(library->store);
        g_autoptr(GArray) kept = g_array_new(false, false, sizeof(Moment));
        filter_select(filter, here, &list, kept);
        if (kept->len == 0)
            continue;
        const DemoMoments found = {demo, g_steal_pointer(&kept), g_ptr_array_copy(texts, copy_text, NULL)};
        g_ptr_array_set_free_func(found.texts, g_free);
        g_array_append_val(answer, found);
    }
    return store_end(library->store, error) ? g_steal_pointer(&answer) : NULL;
}

/* Another run may read a demo with other options at any time. Then ours must read it again. */
static GArray *search_own_rows(Library *library, const MomentFilter *filter, GError **error)
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        bool is_overtaken = false;
        if (attempt > 0 && !library_fill(library, error))
            return NULL;
        g_autoptr(GArray) answer = search_once(library, filter, &is_overtaken, error);
        if (!answer || !is_overtaken)
            return g_steal_pointer(&answer);
    }
    library_fail_overtaken(error);
    return NULL;
}

GArray *library_search(Library *library, const MomentFilter *filter, GError **error)
{
    GArray *answer = search_own_rows(library, filter, error);
    return answer || !library_recover(library, error) ? answer : search_own_rows(library, filter, error);
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

char *library_places_of(Library *library, const MomentFilter *filter)
{
    MomentFilter anywhere = *filter;
    anywhere.place = anywhere.player_place = NULL;
    g_autoptr(GArray) found = library_search(library, &anywhere, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint n = 0; found && n < found->len; n++) {
        const DemoMoments *part = &g_array_index(found, DemoMoments, n);
        for (guint i = 0; i < part->moments->len; i++) {
            const Moment *moment = &g_array_index(part->moments, Moment, i);
            char *name = part->texts->pdata[(filter->place ? moment->place : moment->player_place).name];
            if (*name && g_hash_table_add(seen, name))
                g_ptr_array_add(names, name);
        }
    }
    g_ptr_array_sort(names, by_name);
    g_ptr_array_add(names, NULL);
    return g_strjoinv(", ", (char **)names->pdata);
}
