#include "export/tables/figures.h"

enum { ADR_DECIMALS = 1 };

#define AS_COUNT(stat) AS_INTEGER(Figures, counts[stat])
#define AS_SHARE(member) AS_NUMBER(Figures, member, SHARE_DECIMALS)

const Column FIGURE_COLUMNS[] = {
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
    {"kast*", "The share of his whole rounds with a kill, an assist, survival or a traded death",
     AS_SHARE(kast), ESTIMATE},
    {"plants*", "Finished ones", AS_COUNT(STAT_PLANTS)},
    {"defuses*", NULL, AS_COUNT(STAT_DEFUSES)},
    {"grenades*", "Thrown, of any kind", AS_COUNT(STAT_GRENADES)},
    {"damage_taken*", "Health lost, from any cause", AS_COUNT(STAT_DAMAGE_TAKEN)},
    {0},
};

const Column COMBAT_FIGURE_COLUMNS[] = {
    {"assists*", "Kills by teammates of an enemy from whom he had taken most, and at least 41",
     AS_COUNT(STAT_ASSISTS), ESTIMATE},
    {"damage*", "Health taken from enemies", AS_COUNT(STAT_DAMAGE), ESTIMATE},
    {"adr*", "`damage` divided by `rounds`", AS_NUMBER(Figures, adr, ADR_DECIMALS), ESTIMATE},
    {"he_damage*", "The part of `damage` that his HE grenades dealt", AS_COUNT(STAT_HE_DAMAGE), ESTIMATE},
    {"team_damage*", "Health taken from teammates", AS_COUNT(STAT_TEAM_DAMAGE), ESTIMATE},
    {"shots*", "Recorded shots of a gun", AS_COUNT(STAT_SHOTS)},
    {"hits*", "Those that hurt an enemy", AS_COUNT(STAT_HITS), ESTIMATE},
    {"accuracy*", "Their share of `shots`", AS_SHARE(accuracy), ESTIMATE},
    {"enemies_flashed*", "How often a flashbang of his reached one, however weakly",
     AS_COUNT(STAT_ENEMIES_FLASHED), ESTIMATE},
    {"teammates_flashed*", NULL, AS_COUNT(STAT_TEAMMATES_FLASHED), ESTIMATE},
    {"flash_assists*", "Kills by teammates of an enemy who was blind from his flash",
     AS_COUNT(STAT_FLASH_ASSISTS), ESTIMATE},
    {0},
};

const Column INCOMPLETE_COLUMNS[] = {
    {"incomplete", "The figures, separated by spaces, of which the recording holds only a part",
     .member = MEMBER_TEXT, .type = COLUMN_TEXT},
    {0},
};

static Cell ratio(Cell part, Cell whole)
{
    return cell_if(part.known && whole.known && whole.number > 0, to_thousandths(part.number / whole.number));
}

Figures figures_of(const Match *match, const PlayerStats *stats, Side side)
{
    Figures figures = {0};
    Cell *counts = figures.counts;
    for (Stat stat = 0; stat < STAT_COUNT; stat++)
        counts[stat] = cell_if(stats_is_known(match, stats, side, stat), stats->counts[side][stat]);
    figures.headshot_share = ratio(counts[STAT_HEADSHOTS], counts[STAT_KILLS]);
    figures.survival = ratio(counts[STAT_SURVIVED], counts[STAT_WHOLE_ROUNDS]);
    figures.kast = ratio(counts[STAT_KAST_ROUNDS], counts[STAT_WHOLE_ROUNDS]);
    figures.adr = ratio(counts[STAT_DAMAGE], counts[STAT_ROUNDS]);
    figures.accuracy = ratio(counts[STAT_HITS], counts[STAT_SHOTS]);
    return figures;
}

/* The figure's count, or for a ratio what is divided; STAT_COUNT if it is neither more nor less for a gap. */
static Stat stat_behind(const Column *column)
{
    if (column->offset == offsetof(Figures, kast))
        return STAT_KAST_ROUNDS;
    if (column->offset == offsetof(Figures, adr))
        return STAT_DAMAGE;
    return (Stat)MIN((column->offset - offsetof(Figures, counts)) / sizeof(Cell), STAT_COUNT);
}

static void append_incomplete(GString *names, const Column *columns, const Match *match,
                              const PlayerStats *stats)
{
    for (const Column *column = columns; column->name; column++) {
        const Stat stat = stat_behind(column);
        if (stat == STAT_COUNT || stats_is_complete(match, stats, stat))
            continue;
        if (stats_is_known(match, stats, SIDE_NONE, stat))
            g_string_append_printf(names, "%s%.*s", names->len ? " " : "", (int)strcspn(column->name, "*"),
                                   column->name);
    }
}

char *figures_incomplete(const Match *match, const PlayerStats *stats)
{
    GString *names = g_string_new(NULL);
    append_incomplete(names, FIGURE_COLUMNS, match, stats);
    append_incomplete(names, COMBAT_FIGURE_COLUMNS, match, stats);
    return g_string_free(names, false);
}
