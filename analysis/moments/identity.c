#include "analysis/moments/identity.h"

#include <string.h>

static void identity_clear(PlayerIdentity *identity)
{
    g_free(identity->name);
}

/* "Player", "(1)Player", "Player 2", "unnamed". */
static bool is_default_name(const char *name)
{
    static const char NUMBERING[] = "0123456789() ";
    name += strspn(name, NUMBERING);
    const size_t length = strcspn(name, NUMBERING);
    g_autofree char *word = g_ascii_strdown(name, (gssize)length);
    return (g_str_equal(word, "player") || g_str_equal(word, "unnamed")) &&
           !name[length + strspn(name + length, NUMBERING)];
}

static char *as_text(const char *bytes)
{
    return g_utf8_validate(bytes, -1, NULL) ? g_strdup(bytes) : g_strescape(bytes, NULL);
}

/* Fills `names` with the bytes of the name that each bore longest. */
static void find_ids_and_names(const Match *match, PlayerIdentity *identities, const char **names)
{
    for (size_t id = 0; id < match->timeline->person_count; id++) {
        const Person *person = &match->timeline->people[id];
        const int player = match->player_of[id];
        if (person->steam_id)
            identities[player].steam_id = person->steam_id;
        for (size_t i = 0; !names[player] && i < person->status_count; i++)
            if (g_str_equal(person->statuses[i].name, match->players[player].name))
                names[player] = status_name_key(&person->statuses[i]);
    }
}

/* Marks all who have an equal key. */
static void mark_shared(GHashTable *holders, gpointer key, bool *is_shared)
{
    bool *earlier = g_hash_table_lookup(holders, key);
    if (earlier)
        *earlier = *is_shared = true;
    else
        g_hash_table_insert(holders, key, is_shared);
}

GArray *identities_find(const Match *match)
{
    const guint count = (guint)match->player_count;
    GArray *list = g_array_set_size(g_array_new(false, true, sizeof(PlayerIdentity)), count);
    g_array_set_clear_func(list, (GDestroyNotify)identity_clear);
    PlayerIdentity *identities = (PlayerIdentity *)(void *)list->data;
    g_autofree const char **names = g_new0(const char *, count);
    find_ids_and_names(match, identities, names);

    g_autofree bool *shares_id = g_new0(bool, count), *shares_name = g_new0(bool, count);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) short_names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(short_names, match_short_name(match, names[i]));
        mark_shared(by_id, &identities[i].steam_id, &shares_id[i]);
        mark_shared(by_name, short_names->pdata[i], &shares_name[i]);
    }
    for (guint i = 0; i < count; i++) {
        identities[i].steam_id = shares_id[i] ? 0 : identities[i].steam_id;
        identities[i].name = as_text(shares_name[i] ? names[i] : short_names->pdata[i]);
        identities[i].is_nameless = is_default_name(identities[i].name);
    }
    return list;
}
