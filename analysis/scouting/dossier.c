#include "analysis/scouting/dossier.h"

#include "analysis/scouting/scouted_round.h"

struct DemoNotes {
    GArray *matches; /* of ScoutedMatch, without labels */
    GPtrArray
        *rounds; /* of ScoutedRound; `match` is an index into these matches, and players are the demo's */
};

static void match_clear(gpointer data)
{
    ScoutedMatch *match = data;
    g_free(match->demo);
    g_free(match->date);
    g_free(match->opponent);
}

static void map_clear(gpointer data)
{
    g_ptr_array_unref(((ScoutedMap *)data)->rounds);
}

static GArray *array_of(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(false, false, size);
    g_array_set_clear_func(array, clear);
    return array;
}

static GPtrArray *rounds_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)scouted_round_free);
}

Dossier *dossier_new(const char *team)
{
    Dossier *dossier = g_new(Dossier, 1);
    *dossier = (Dossier){.team = g_strdup(team),
                         .maps = array_of(sizeof(ScoutedMap), map_clear),
                         .matches = array_of(sizeof(ScoutedMatch), match_clear),
                         .players = array_of(sizeof(ScoutedPlayer), NULL),
                         .rounds = rounds_new(),
                         .warnings = g_ptr_array_new_with_free_func(g_free)};
    return dossier;
}

void dossier_free(Dossier *dossier)
{
    if (!dossier)
        return;
    g_free(dossier->team);
    g_array_unref(dossier->maps);
    g_array_unref(dossier->matches);
    g_array_unref(dossier->players);
    g_ptr_array_unref(dossier->rounds);
    g_ptr_array_unref(dossier->warnings);
    g_free(dossier);
}

static bool is_wanted(const Match *match, const Round *round, const char *map)
{
    return round->kind == ROUND_LIVE &&
           (!map || g_ascii_strcasecmp(match->timeline->parts[round->played.part].map, map) == 0);
}

static void begin_match(DemoNotes *notes, const Replay *replay, const Round *round)
{
    const ScoutedMatch match = {.stage = replay->stages[round->played.part],
                                .map_crc = replay->timeline->parts[round->played.part].map_crc,
                                .is_pov = replay->timeline->kind == DEMO_POV,
                                .in_doubt = replay->match->doubts[0] != NULL};
    g_array_append_val(notes->matches, match);
}

static void note_round(DemoNotes *notes, const Replay *replay, const Round *round, int team)
{
    ScoutedMatch *match = &g_array_index(notes->matches, ScoutedMatch, notes->matches->len - 1);
    match->won += round->winner == team;
    match->lost += round->winner == 1 - team;
    if (!round_is_whole(replay->match, round)) {
        match->broken++;
        return;
    }
    ScoutedRound *scouted = scouted_round_new(replay, round, team);
    scouted->match = (int)notes->matches->len - 1;
    g_ptr_array_add(notes->rounds, scouted);
}

DemoNotes *demo_notes_new(const Replay *replay, int team, const char *map)
{
    const Match *match = replay->match;
    DemoNotes *notes = g_new(DemoNotes, 1);
    *notes = (DemoNotes){array_of(sizeof(ScoutedMatch), NULL), rounds_new()};
    double map_start = NAN;
    for (size_t i = 0; i < match->round_count; i++) {
        const Round *round = &match->rounds[i];
        if (!is_wanted(match, round, map))
            continue;
        if (match_map_start(match, round->played.start) != map_start)
            begin_match(notes, replay, round);
        map_start = match_map_start(match, round->played.start);
        note_round(notes, replay, round, team);
    }
    return notes;
}

void demo_notes_free(DemoNotes *notes)
{
    g_array_unref(notes->matches);
    g_ptr_array_unref(notes->rounds);
    g_free(notes);
}

bool demo_notes_are_empty(const DemoNotes *notes)
{
    return notes->matches->len == 0;
}

const GArray *demo_notes_matches(const DemoNotes *notes)
{
    return notes->matches;
}

/* Versions of a map that one BSP serves are one map. */
static int number_map(Dossier *dossier, const Stage *stage)
{
    for (guint i = 0; i < dossier->maps->len; i++) {
        const Map *known = g_array_index(dossier->maps, ScoutedMap, i).stage->map;
        if (g_ascii_strcasecmp(known->name, stage->map->name) == 0 && !known->bsp == !stage->map->bsp &&
            (!known->bsp || g_str_equal(known->path, stage->map->path)))
            return (int)i;
    }
    const ScoutedMap map = {stage, g_ptr_array_new()};
    g_array_append_val(dossier->maps, map);
    warnings_copy(dossier->warnings, stage->map->warnings);
    return (int)dossier->maps->len - 1;
}

static int number_player(Dossier *dossier, const DemoLabels *labels, int in_demo)
{
    if (in_demo == WHOLE_TEAM)
        return WHOLE_TEAM;
    const ScoutedPlayer *player = &labels->players[in_demo];
    for (guint i = 0; i < dossier->players->len; i++)
        if (g_array_index(dossier->players, ScoutedPlayer, i).id == player->id)
            return (int)i;
    const ScoutedPlayer copy = {player->id, g_intern_string(player->name)};
    g_array_append_val(dossier->players, copy);
    return (int)dossier->players->len - 1;
}

static void add_round(Dossier *dossier, const DemoLabels *labels, ScoutedRound *round, int first_match)
{
    round->match += first_match;
    round->index = (int)dossier->rounds->len;
    for (guint i = 0; i < round->facts->len; i++) {
        Fact *fact = &g_array_index(round->facts, Fact, i);
        fact->player = number_player(dossier, labels, fact->player);
    }
    for (guint i = 0; i < round->walks->len; i++) {
        WalkedPath *walk = &g_array_index(round->walks, WalkedPath, i);
        walk->player = number_player(dossier, labels, walk->player);
    }
    const int map = g_array_index(dossier->matches, ScoutedMatch, round->match).map;
    g_ptr_array_add(g_array_index(dossier->maps, ScoutedMap, map).rounds, round);
    g_ptr_array_add(dossier->rounds, round);
}

void dossier_add(Dossier *dossier, DemoNotes *notes, const DemoLabels *labels)
{
    const int first_match = (int)dossier->matches->len;
    for (guint i = 0; i < notes->matches->len; i++) {
        ScoutedMatch match = g_array_index(notes->matches, ScoutedMatch, i);
        match.demo = g_strdup(labels->demo);
        match.date = g_strdup(labels->date);
        match.opponent = g_strdup(labels->opponent);
        match.map = number_map(dossier, match.stage);
        g_array_append_val(dossier->matches, match);
    }
    while (notes->rounds->len > 0)
        add_round(dossier, labels, g_ptr_array_steal_index(notes->rounds, 0), first_match);
    demo_notes_free(notes);
}

GPtrArray *scouted_map_rounds(const ScoutedMap *map, Side side, Buy buy)
{
    GPtrArray *rounds = g_ptr_array_new();
    for (guint i = 0; i < map->rounds->len; i++) {
        const ScoutedRound *round = map->rounds->pdata[i];
        if (round->side == side && (buy == BUY_UNKNOWN || round->buy == buy))
            g_ptr_array_add(rounds, map->rounds->pdata[i]);
    }
    return rounds;
}
