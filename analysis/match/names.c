/* Clan tags, and finding players and teams by what a user typed. */
#include "analysis/match/names.h"

#include "base/error.h"

#include <string.h>

enum { TAG_MIN_WEARERS = 2 };

typedef enum { AT_START, AT_END } TagPlace;

static bool is_letter(const char *at)
{
    return g_unichar_isalnum(g_utf8_get_char(at));
}

static bool wears(const char *name, const char *tag, TagPlace place)
{
    return tag && strlen(name) > strlen(tag) &&
           (place == AT_START ? g_str_has_prefix(name, tag) : g_str_has_suffix(name, tag));
}

static int count_wearers(const Match *match, int team, const char *tag, TagPlace place)
{
    int count = 0;
    for (size_t i = 0; i < match->player_count; i++)
        count += match->players[i].team == team && wears(match->players[i].name, tag, place);
    return count;
}

/* "aL | " gives "aL", and "[b2] " keeps its brackets. NULL if it has no letter or digit. */
static char *tag_title(const char *tag)
{
    const char *from = NULL, *to = NULL;
    for (const char *at = tag; at && *at; at = g_utf8_next_char(at))
        if (is_letter(at)) {
            from = from ? from : at;
            to = g_utf8_next_char(at);
        }
    if (!from)
        return NULL;
    static const char opening[] = "[({<", closing[] = "])}>";
    const char *bracket = from > tag ? strchr(opening, from[-1]) : NULL;
    const bool bracketed = bracket && *to == closing[bracket - opening];
    return g_strndup(from - bracketed, (size_t)(to - from) + (bracketed ? 2 : 0));
}

/* The start or end of a name, up to a separator, that most of the team share; the longest among equals. */
static char *common_tag(const Match *match, int team, TagPlace place)
{
    char *best = NULL;
    int most = MAX(TAG_MIN_WEARERS, count_wearers(match, team, "", place) / 2 + 1);
    /* A tag that most players wear is worn by one of any dozen. */
    enum { NAMES_TRIED = 12 };
    for (size_t i = 0, tried = 0; i < match->player_count && tried < NAMES_TRIED; i++) {
        const char *name = match->players[i].name;
        if (match->players[i].team != team)
            continue;
        tried++;
        for (const char *at = name; *at; at = g_utf8_next_char(at)) {
            if (is_letter(at))
                continue;
            g_autofree char *tag =
                place == AT_START ? g_strndup(name, (size_t)(g_utf8_next_char(at) - name)) : g_strdup(at);
            g_autofree char *title = tag_title(tag);
            const int wearers = title ? count_wearers(match, team, tag, place) : 0;
            if (wearers > most || (wearers == most && (!best || strlen(tag) > strlen(best)))) {
                g_free(best);
                best = g_steal_pointer(&tag);
                most = wearers;
            }
        }
    }
    return best;
}

void names_find_tags(Match *match, const MatchOptions *options)
{
    Team *teams = match->teams;
    for (int team = 0; team < TEAM_COUNT; team++) {
        teams[team].prefix = common_tag(match, team, AT_START);
        teams[team].suffix = common_tag(match, team, AT_END);
        const char *tag = teams[team].prefix ? teams[team].prefix : teams[team].suffix;
        const TagPlace place = teams[team].prefix ? AT_START : AT_END;
        /* A tag that half of the opponents wear too, such as "[BOT]", names nobody. */
        const int opponents = count_wearers(match, 1 - team, tag, place);
        const bool shared = opponents > 0 && 2 * opponents >= count_wearers(match, 1 - team, "", place);
        teams[team].name = shared ? NULL : tag_title(tag);
    }
    const bool alike = g_strcmp0(teams[0].name, teams[1].name) == 0;
    for (int team = 0; team < TEAM_COUNT; team++)
        if (alike || options->team_names[team]) {
            g_free(teams[team].name);
            teams[team].name = g_strdup(options->team_names[team]);
        }
}

char *match_short_name(const Match *match, const char *name)
{
    g_autofree char *rest = g_strdup(name);
    for (const Team *team = match->teams; team < match->teams + TEAM_COUNT; team++) {
        if (wears(rest, team->suffix, AT_END))
            rest[strlen(rest) - strlen(team->suffix)] = '\0';
        if (wears(rest, team->prefix, AT_START))
            memmove(rest, rest + strlen(team->prefix), strlen(rest) - strlen(team->prefix) + 1);
    }
    return g_strdup(*g_strstrip(rest) ? rest : *name ? name : "?");
}

const char *match_team_title(const Match *match, int team)
{
    static const char *const unnamed[TEAM_COUNT] = {"Team 1", "Team 2"};
    return match->teams[team].name ? match->teams[team].name : unnamed[team];
}

typedef struct {
    const char *name;
    int owner;
} Alias;

typedef enum { FIT_NONE, FIT_PART, FIT_OTHER_CASE, FIT_EXACT } Fit;

static Fit fit_of(const char *name, const char *typed)
{
    if (g_str_equal(name, typed))
        return FIT_EXACT;
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    g_autofree char *folded_name = g_utf8_casefold(name, -1), *folded = g_utf8_casefold(valid, -1);
    if (g_str_equal(folded_name, folded))
        return FIT_OTHER_CASE;
    return *folded && strstr(folded_name, folded) ? FIT_PART : FIT_NONE;
}

static bool find_owner(const GArray *aliases, const char *what, const char *typed, int *owner, GError **error)
{
    Fit best = FIT_NONE;
    for (guint i = 0; i < aliases->len; i++) {
        const Fit fit = fit_of(g_array_index(aliases, Alias, i).name, typed);
        best = MAX(best, fit);
    }
    g_autoptr(GString) names = g_string_new("");
    int owners = 0, found = -1;
    for (guint i = 0; i < aliases->len; i++) {
        const Alias *alias = &g_array_index(aliases, Alias, i);
        if (fit_of(alias->name, typed) != best || alias->owner == found)
            continue;
        g_string_append_printf(names, "%s\"%s\"", owners++ ? ", " : "", alias->name);
        found = alias->owner;
    }
    if (best == FIT_NONE)
        return fail(error, FAULT_USAGE, "no %s is called \"%s\"; the demo has %s", what, typed,
                    owners ? names->str : "none");
    if (owners > 1)
        return fail(error, FAULT_USAGE, "\"%s\" fits more than one %s: %s", typed, what, names->str);
    *owner = found;
    return true;
}

static void add_alias(GArray *aliases, const char *name, int owner)
{
    const Alias alias = {name, owner};
    g_array_append_val(aliases, alias);
}

static int by_owner(gconstpointer a, gconstpointer b)
{
    return ((const Alias *)a)->owner - ((const Alias *)b)->owner;
}

bool match_find_player(const Match *match, const char *typed, int *player, GError **error)
{
    g_autoptr(GArray) aliases = g_array_new(false, false, sizeof(Alias));
    g_autoptr(GPtrArray) short_names = g_ptr_array_new_with_free_func(g_free);
    for (size_t p = 0; p < match->timeline->person_count; p++) {
        const Status *statuses = match->timeline->people[p].statuses;
        for (size_t i = 0; i < match->timeline->people[p].status_count; i++) {
            if (i > 0 && g_str_equal(statuses[i].name, statuses[i - 1].name))
                continue;
            char *short_name = match_short_name(match, statuses[i].name);
            g_ptr_array_add(short_names, short_name);
            add_alias(aliases, statuses[i].name, match->player_of[p]);
            add_alias(aliases, short_name, match->player_of[p]);
        }
    }
    g_array_sort(aliases, by_owner);
    return find_owner(aliases, "player", typed, player, error);
}

bool match_find_team(const Match *match, const char *typed, int *team, GError **error)
{
    g_autoptr(GArray) aliases = g_array_new(false, false, sizeof(Alias));
    for (int i = 0; i < TEAM_COUNT && match->has_sides; i++)
        add_alias(aliases, match_team_title(match, i), i);
    return find_owner(aliases, "team", typed, team, error);
}

bool perspective_parse(const Match *match, const char *text, Perspective *perspective, GError **error)
{
    *perspective = (Perspective){0};
    if (!text || g_ascii_strcasecmp(text, "all") == 0)
        return true;
    if (!match->has_sides)
        return fail(error, FAULT_USAGE, "--perspective needs two sides, and this demo has none");
    for (Side side = SIDE_T; side <= SIDE_CT; side++)
        if (g_ascii_strcasecmp(text, side_name(side)) == 0) {
            *perspective = (Perspective){.kind = PERSPECTIVE_SIDE, .side = side};
            return true;
        }
    perspective->kind = PERSPECTIVE_TEAM;
    return match_find_team(match, text, &perspective->team, error);
}
