/* Finding a human or a club by what a user typed. */
#include "library/library_private.h"

#include "analysis/match/name_fit.h"
#include "base/error.h"

#include <string.h>

enum { NAMES_SHOWN_MAX = 12 };

/* Keeps those whose names are most like what was typed. With none alike, that is everybody. */
typedef struct {
    const char *typed;
    char *folded;
    Fit best;
    GHashTable *owners; /* their numbers */
    int owner;
    GString *shown;
} Contest;

static Contest contest_begin(const char *typed)
{
    return (Contest){.typed = typed,
                     .folded = name_fold(typed),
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

/* Once one name is exact, only another exact one matters, so the rest need no folding. */
static Fit fit_of(const Contest *contest, const char *name)
{
    return contest->best == FIT_EXACT && !g_str_equal(name, contest->typed)
               ? FIT_NONE
               : name_fit(name, contest->typed, contest->folded);
}

/* `key`, which may be NULL, tells namesakes apart. */
static void enter(Contest *contest, Fit fit, int owner, const char *name, const char *key)
{
    if (fit > contest->best) {
        contest->best = fit;
        g_hash_table_remove_all(contest->owners);
        g_string_truncate(contest->shown, 0);
    }
    if (fit < contest->best || !g_hash_table_add(contest->owners, GINT_TO_POINTER(owner)))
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
    if (contest->best == FIT_NONE)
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
    Fit best =
        g_ascii_strcasecmp(player->key, contest->typed) == 0 && player->steam_id ? FIT_EXACT : FIT_NONE;
    g_autofree char *aliases = g_strdup(player->aliases);
    for (char *alias = aliases, *end; (end = strchr(alias, '\n')); alias = end + 1) {
        *end = '\0';
        const Fit fit = fit_of(contest, alias);
        best = MAX(best, fit);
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
            enter(&contest, fit_of(&contest, team->name), team->club, team->name,
                  team->has_name ? NULL : demo->path);
    }
    return declare_winner(&contest, "team", club, error);
}
