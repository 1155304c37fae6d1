/* Finding a human or a club by what a user typed. */
#include "library/library_private.h"

#include "base/error.h"

#include <string.h>

enum { NAMES_SHOWN_MAX = 12 };

typedef enum { LIKE_NOTHING, LIKE_IN_PART, LIKE_BUT_FOR_CASE, LIKE_EXACTLY } NameLikeness;

/* Keeps those whose names are most like what was typed. With none alike, that is everybody. */
typedef struct {
    const char *typed;
    char *folded;
    NameLikeness best;
    GHashTable *owners; /* their numbers */
    int owner;
    GString *shown;
} Contest;

static Contest contest_begin(const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    return (Contest){.typed = typed,
                     .folded = g_utf8_casefold(valid, -1),
                     .owners = g_hash_table_new(NULL, NULL),
                     .shown = g_string_new(NULL)};
}

static void contest_clear(Contest *contest)
{
    g_free(contest->folded);
    g_hash_table_unref(contest->owners);
    g_string_free(contest->shown, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_clear)

static NameLikeness likeness_of(const Contest *contest, const char *name)
{
    if (g_str_equal(name, contest->typed))
        return LIKE_EXACTLY;
    if (contest->best == LIKE_EXACTLY || !g_utf8_validate(name, -1, NULL))
        return LIKE_NOTHING;
    g_autofree char *folded = g_str_is_ascii(name) ? g_ascii_strdown(name, -1) : g_utf8_casefold(name, -1);
    if (g_str_equal(folded, contest->folded))
        return LIKE_BUT_FOR_CASE;
    return *contest->folded && strstr(folded, contest->folded) ? LIKE_IN_PART : LIKE_NOTHING;
}

/* `key`, which may be NULL, tells namesakes apart. */
static void enter(Contest *contest, NameLikeness likeness, int owner, const char *name, const char *key)
{
    if (likeness > contest->best) {
        contest->best = likeness;
        g_hash_table_remove_all(contest->owners);
        g_string_truncate(contest->shown, 0);
    }
    if (likeness < contest->best || !g_hash_table_add(contest->owners, GINT_TO_POINTER(owner)))
        return;
    contest->owner = owner;
    if (g_hash_table_size(contest->owners) > NAMES_SHOWN_MAX)
        return;
    g_string_append_printf(contest->shown, "%s\"%s\"", contest->shown->len ? ", " : "", name);
    if (key)
        g_string_append_printf(contest->shown, " (%s)", key);
}

static bool declare_winner(Contest *contest, const char *what, int *owner, GError **error)
{
    const guint count = g_hash_table_size(contest->owners);
    if (count > NAMES_SHOWN_MAX)
        g_string_append_printf(contest->shown, " and %u more", count - NAMES_SHOWN_MAX);
    if (contest->best == LIKE_NOTHING)
        return fail(error, FAULT_USAGE, "no %s is called \"%s\"; the demos have %s", what, contest->typed,
                    count ? contest->shown->str : "none");
    if (count > 1)
        return fail(error, FAULT_USAGE, "\"%s\" fits more than one %s: %s", contest->typed, what,
                    contest->shown->str);
    *owner = contest->owner;
    return true;
}

static void enter_player(Contest *contest, const LibraryPlayer *player)
{
    NameLikeness best = g_ascii_strcasecmp(player->key, contest->typed) == 0 && player->steam_id
                            ? LIKE_EXACTLY
                            : LIKE_NOTHING;
    g_autofree char *aliases = g_strdup(player->aliases);
    for (char *alias = aliases, *end; (end = strchr(alias, '\n')); alias = end + 1) {
        *end = '\0';
        const NameLikeness likeness = likeness_of(contest, alias);
        best = MAX(best, likeness);
    }
    enter(contest, best, player->human, player->name, player->steam_id && best ? player->key : NULL);
}

bool library_find_human(const Library *library, const char *typed, int *human, GError **error)
{
    g_auto(Contest) contest = contest_begin(typed);
    for (guint i = 0; i < library->matches->len; i++) {
        const LibraryDemo *demo = library->matches->pdata[i];
        for (size_t n = 0; n < demo->player_count; n++)
            enter_player(&contest, &demo->players[n]);
    }
    return declare_winner(&contest, "player", human, error);
}

bool library_find_club(const Library *library, const char *typed, int *club, GError **error)
{
    g_auto(Contest) contest = contest_begin(typed);
    for (guint i = 0; i < library->matches->len; i++) {
        const LibraryDemo *demo = library->matches->pdata[i];
        for (const LibraryTeam *team = demo->teams; team < demo->teams + TEAM_COUNT && team->name; team++)
            enter(&contest, likeness_of(&contest, team->name), team->club, team->name,
                  team->has_name ? NULL : demo->path);
    }
    return declare_winner(&contest, "team", club, error);
}
