#include "analysis/stats/stats.h"
#include "export/tables/shared.h"

/* On one side, or on both. */
typedef struct {
    Cell counts[STAT_COUNT];
    Cell headshot_share, survival, kast;
} Figures;

typedef struct {
    const char *name, *team, *incomplete;
    Figures figures[SIDE_CT + 1];
} StatsRow;

#define AS_COUNT(stat) AS_INTEGER(Figures, counts[stat])
#define AS_SHARE(member) AS_NUMBER(Figures, member, SHARE_DECIMALS)

static const Column NAME_COLUMNS[] = {
    {"name", "The name that he bore longest", AS_TEXT(StatsRow, name)},
    {"team", "The team that he played most for", AS_TEXT(StatsRow, team)},
    {0},
};

static const Column FIGURE_COLUMNS[] = {
    {"kills*", "Of enemies only. Team kills and suicides neither add nor subtract.", AS_COUNT(STAT_KILLS)},
    {"deaths*",
     "Every death message, except for changing sides and for a coach who is slain in the freeze time. The "
     "game "
     "sends none for the bomb's victims.",
     AS_COUNT(STAT_DEATHS)},
    {"headshots*", "Kills by headshot", AS_COUNT(STAT_HEADSHOTS)},
    {"headshot_share*", "Their share of `kills`", AS_SHARE(headshot_share)},
    {"rounds*", "Rounds in which he was alive after the freeze time", AS_COUNT(STAT_ROUNDS)},
    {"opening_kills*", "The round's first kill of an enemy, won and lost", AS_COUNT(STAT_OPENING_KILLS)},
    {"opening_deaths*", NULL, AS_COUNT(STAT_OPENING_DEATHS)},
    {"trade_kills*", "Kills of an enemy who had killed a teammate at most 5 s before",
     AS_COUNT(STAT_TRADE_KILLS)},
    {"traded_deaths*", "His deaths that a teammate avenged so", AS_COUNT(STAT_TRADED_DEATHS)},
    {"double_kills*", "Rounds with exactly 2, 3 or 4 kills, and with 5 or more", AS_COUNT(STAT_DOUBLE_KILLS)},
    {"triple_kills*", NULL, AS_COUNT(STAT_TRIPLE_KILLS)},
    {"quad_kills*", NULL, AS_COUNT(STAT_QUAD_KILLS)},
    {"aces*", NULL, AS_COUNT(STAT_ACES)},
    {"clutches*", "Rounds in which a death left him alone against at least one enemy",
     AS_COUNT(STAT_CLUTCHES)},
    {"clutches_won*", "Those that his side won, even if he died", AS_COUNT(STAT_CLUTCHES_WON)},
    {"survived*", "Whole rounds at whose end he was alive, and after which no enemy killed him",
     AS_COUNT(STAT_SURVIVED)},
    {"survival*", "Their share of his whole rounds", AS_SHARE(survival)},
    {"kast*", "The share of his whole rounds with a kill, survival or a traded death", AS_SHARE(kast)},
    {"plants*", "Finished ones", AS_COUNT(STAT_PLANTS)},
    {"defuses*", NULL, AS_COUNT(STAT_DEFUSES)},
    {"grenades*", "Thrown, of any kind", AS_COUNT(STAT_GRENADES)},
    {"damage_taken*", "Health lost, from any cause", AS_COUNT(STAT_DAMAGE_TAKEN)},
    {0},
};

static const Column INCOMPLETE_COLUMNS[] = {
    {"incomplete", "The figures, separated by spaces, of which the recording holds only a part",
     AS_TEXT(StatsRow, incomplete)},
    {0},
};

static Cell ratio(Cell part, Cell whole)
{
    return cell_if(part.known && whole.known && whole.number > 0, to_thousandths(part.number / whole.number));
}

static Figures figures_of(const Match *match, const PlayerStats *stats, Side side)
{
    Figures figures = {0};
    Cell *counts = figures.counts;
    for (Stat stat = 0; stat < STAT_COUNT; stat++)
        counts[stat] = cell_if(stats_is_known(match, stats, side, stat), stats->counts[side][stat]);
    figures.headshot_share = ratio(counts[STAT_HEADSHOTS], counts[STAT_KILLS]);
    figures.survival = ratio(counts[STAT_SURVIVED], counts[STAT_WHOLE_ROUNDS]);
    figures.kast = ratio(counts[STAT_KAST_ROUNDS], counts[STAT_WHOLE_ROUNDS]);
    return figures;
}

static const char *incomplete_figures(const Match *match, const PlayerStats *stats)
{
    if (!stats_sees_all_of(match, stats->player))
        return "plants defuses grenades damage_taken";
    return stats->counts[SIDE_NONE][STAT_HEALTH_MISSED] ? "damage_taken" : NULL;
}

static void list_stats(const TableSource *source, Rows *rows)
{
    const Match *match = source->replay->match;
    g_autoptr(GArray) players = stats_count(source->replay, source->spans, source->perspective);
    for (guint i = 0; i < players->len; i++) {
        const PlayerStats *stats = &g_array_index(players, PlayerStats, i);
        const Player *player = &match->players[stats->player];
        StatsRow row = {.name = player->name,
                        .team = player->team == NO_TEAM ? NULL : match_team_title(match, player->team),
                        .incomplete = incomplete_figures(match, stats)};
        for (Side side = SIDE_NONE; side <= SIDE_CT; side++)
            row.figures[side] = figures_of(match, stats, side);
        rows_add(rows, &row);
    }
}

const Table STATS_TABLE = {
    .name = "stats",
    .description = "One row for each player, over the live rounds or the selection. Each figure comes three "
                   "times: in total, as\n"
                   "listed here, and with `_t` and `_ct` for each side. Shares run from 0 to 1. Kills after "
                   "a round is decided\n"
                   "belong to it. A whole round is one that was recorded from its freeze time to a result.",
    .groups =
        (const ColumnGroup[]){
            {.columns = NAME_COLUMNS},
            {FIGURE_COLUMNS, offsetof(StatsRow, figures[SIDE_NONE]), .stem = ""},
            {FIGURE_COLUMNS, offsetof(StatsRow, figures[SIDE_T]), "_t", .is_repeat = true},
            {FIGURE_COLUMNS, offsetof(StatsRow, figures[SIDE_CT]), "_ct", .is_repeat = true},
            {.columns = INCOMPLETE_COLUMNS},
            {0},
        },
    .list_rows = list_stats,
};
