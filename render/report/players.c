#include "render/report/report.h"

#include "analysis/stats/stats.h"
#include "render/report/values.h"

typedef struct {
    const char *key;
    Stat stat;
    Stat share_of; /* STAT_COUNT for a plain count */
} Figure;

static const Figure FIGURES[] = {
    {"kills", STAT_KILLS, STAT_COUNT},
    {"deaths", STAT_DEATHS, STAT_COUNT},
    {"headshots", STAT_HEADSHOTS, STAT_COUNT},
    {"headshot_share", STAT_HEADSHOTS, STAT_KILLS},
    {"rounds", STAT_ROUNDS, STAT_COUNT},
    {"opening_kills", STAT_OPENING_KILLS, STAT_COUNT},
    {"opening_deaths", STAT_OPENING_DEATHS, STAT_COUNT},
    {"trade_kills", STAT_TRADE_KILLS, STAT_COUNT},
    {"traded_deaths", STAT_TRADED_DEATHS, STAT_COUNT},
    {"double_kills", STAT_DOUBLE_KILLS, STAT_COUNT},
    {"triple_kills", STAT_TRIPLE_KILLS, STAT_COUNT},
    {"quad_kills", STAT_QUAD_KILLS, STAT_COUNT},
    {"aces", STAT_ACES, STAT_COUNT},
    {"clutches", STAT_CLUTCHES, STAT_COUNT},
    {"clutches_won", STAT_CLUTCHES_WON, STAT_COUNT},
    {"survived", STAT_SURVIVED, STAT_COUNT},
    {"survival", STAT_SURVIVED, STAT_WHOLE_ROUNDS},
    {"kast", STAT_KAST_ROUNDS, STAT_WHOLE_ROUNDS},
    {"plants", STAT_PLANTS, STAT_COUNT},
    {"defuses", STAT_DEFUSES, STAT_COUNT},
    {"grenades", STAT_GRENADES, STAT_COUNT},
    {"damage_taken", STAT_DAMAGE_TAKEN, STAT_COUNT},
};

static const char *const SUFFIXES[] = {[SIDE_NONE] = "", [SIDE_T] = "_t", [SIDE_CT] = "_ct"};

char *report_stat_columns(void)
{
    GString *columns = g_string_new("name,team");
    for (Side side = SIDE_NONE; side <= SIDE_CT; side++)
        for (size_t i = 0; i < G_N_ELEMENTS(FIGURES); i++)
            g_string_append_printf(columns, ",%s%s", FIGURES[i].key, SUFFIXES[side]);
    return g_string_free(g_string_append(columns, ",incomplete"), false);
}

static json_t *figure_value(const Match *match, const Figure *figure, const int *counts, Side side)
{
    const bool needs_sides = side != SIDE_NONE || figure->stat >= STAT_ROUNDS;
    const bool health_unknown = !counts[STAT_HEALTH_SEEN] && counts[STAT_HEALTH_MISSED];
    if ((needs_sides && !match->has_sides) || (figure->stat == STAT_DAMAGE_TAKEN && health_unknown))
        return json_null();
    if (figure->share_of == STAT_COUNT)
        return json_integer(counts[figure->stat]);
    return counts[figure->share_of] ? number_value((double)counts[figure->stat] / counts[figure->share_of])
                                    : json_null();
}

/* A player's own recording holds others' doings only while they are near him. */
static json_t *incomplete_figures(const Match *match, const PlayerStats *stats)
{
    const Timeline *timeline = match->timeline;
    bool all_seen = true;
    for (size_t i = 0; i < timeline->part_count && timeline->kind == DEMO_POV; i++) {
        const PersonId recorder = timeline->parts[i].recorder;
        all_seen &= recorder != NOBODY && match->player_of[recorder] == stats->player;
    }
    if (!all_seen)
        return json_string("plants defuses grenades damage_taken");
    return stats->counts[SIDE_NONE][STAT_HEALTH_MISSED] ? json_string("damage_taken") : json_null();
}

static json_t *describe_player(const Match *match, const PlayerStats *stats)
{
    const Player *player = &match->players[stats->player];
    json_t *row =
        json_pack("{s:s, s:o}", "name", player->name, "team",
                  text_value(player->team == NO_TEAM ? NULL : match_team_title(match, player->team)));
    for (Side side = SIDE_NONE; side <= SIDE_CT; side++)
        for (size_t i = 0; i < G_N_ELEMENTS(FIGURES); i++) {
            g_autofree char *key = g_strconcat(FIGURES[i].key, SUFFIXES[side], NULL);
            json_object_set_new(row, key, figure_value(match, &FIGURES[i], stats->counts[side], side));
        }
    json_object_set_new(row, "incomplete", incomplete_figures(match, stats));
    return row;
}

json_t *report_stats(const Match *match, const Spans *spans, Perspective perspective)
{
    g_autoptr(GArray) players = stats_count(match, spans, perspective);
    json_t *rows = json_array();
    for (guint i = 0; i < players->len; i++)
        json_array_append_new(rows, describe_player(match, &g_array_index(players, PlayerStats, i)));
    return rows;
}
