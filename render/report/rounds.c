#include "render/report/report.h"

#include "analysis/match/buys.h"
#include "analysis/stats/duels.h"
#include "analysis/stats/tactics.h"
#include "render/report/values.h"

typedef struct {
    json_t *object;
    const Replay *replay;
    const Match *match;
    const Round *round;
    const Stage *stage; /* NULL without maps */
    Side hidden;        /* the perspective's enemy */
} Row;

static void set(const Row *row, const char *key, json_t *value)
{
    json_object_set_new(row->object, key, value);
}

static void set_for_side(const Row *row, const char *stem, Side side, json_t *value)
{
    g_autofree char *key = g_strconcat(stem, side == SIDE_T ? "_t" : "_ct", NULL);
    set(row, key, value);
}

static json_t *player_name(const Match *match, PersonId person)
{
    return text_value(match->players[match->player_of[person]].name);
}

static void add_course(const Row *row)
{
    const Round *round = row->round;
    const bool live = round->kind == ROUND_LIVE;
    set(row, "number", count_value(live ? round->number : -1));
    set(row, "live", json_boolean(live));
    set(row, "kind", text_value(round_kind_name(round->kind)));
    set(row, "partial", json_boolean(round->partial));
    set(row, "half", count_value(live ? round->half + 1 : -1));
    set(row, "pistol", json_boolean(round->pistol));
    set(row, "map", text_value(row->match->timeline->parts[round->played.part].map));
    set(row, "start", number_value(round->played.start));
    set(row, "freeze_end", number_value(round->played.freeze_end));
    set(row, "end", number_value(round->played.end));
    set(row, "winner", text_value(side_name(round->played.winner)));
    set(row, "reason", text_value(round_reason_name(round->played.reason)));
    if (round->winner != NO_TEAM)
        set(row, "winner_team", text_value(match_team_title(row->match, round->winner)));
}

static void add_side(const Row *row, Side side)
{
    const Round *round = row->round;
    const int team = round_team_on(round, side);
    set_for_side(row, "team", side, text_value(match_team_title(row->match, team)));
    if (round->kind == ROUND_LIVE && round->score[team] >= 0)
        set_for_side(row, "score", side, json_integer(round->score[team] + (round->winner == team)));
    if (side == row->hidden)
        return;
    g_autofree char *tactic = tactic_describe(row->replay, round, side);
    set_for_side(row, "buy", side, text_value(buy_name(buy_of(row->match, round, side))));
    set_for_side(row, "tactic", side, text_value(tactic));
}

/* Everybody hears that the bomb is planted, but only its own side knows where. */
static void add_plant(const Row *row)
{
    size_t count = 0;
    const Event *events = match_events_in(row->match, row->round, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind != EVENT_BOMB_PLANTED)
            continue;
        const bool known = row->stage && events[i].has_position && row->hidden != SIDE_T;
        g_autofree char *site = known ? tactic_site_at(row->stage, events[i].position) : NULL;
        set(row, "plant_time", number_value(events[i].time));
        set(row, "site", text_value(site));
    }
}

static void add_opening(const Row *row)
{
    const Event *kill = duels_opening(row->match, row->round);
    if (!kill)
        return;
    const Side side = match_side_of(row->match, kill->actor, kill->time);
    set(row, "opening_time", number_value(kill->time));
    set(row, "opening_killer", player_name(row->match, kill->actor));
    set(row, "opening_victim", player_name(row->match, kill->target));
    set(row, "opening_side", text_value(side_name(side)));
    set(row, "opening_weapon", text_value(kill->detail));
    if (row->stage && kill->has_position && (row->hidden == SIDE_NONE || side == row->hidden))
        set(row, "opening_place", text_value(map_place_at(row->stage->map, kill->position)));
}

static void add_clutch(const Row *row)
{
    const Clutch clutch = duels_main_clutch(row->match, row->round);
    if (clutch.person == NOBODY)
        return;
    const Side side = match_side_in(row->match, row->round, row->match->player_of[clutch.person]);
    set(row, "clutch_player", player_name(row->match, clutch.person));
    set(row, "clutch_side", text_value(side_name(side)));
    set(row, "clutch_enemies", json_integer(clutch.enemies));
    if (row->round->played.winner != SIDE_NONE)
        set(row, "clutch_won", json_boolean(clutch.won));
}

/* Teams may still be changing sides as a round starts, so it is the side on which the enemy plays it. */
Side report_hidden_side(const Match *match, const Round *round, Perspective perspective)
{
    const Side own = perspective_side_at(match, perspective, round_play_start(round));
    return own == SIDE_NONE ? SIDE_NONE : side_opposite(own);
}

json_t *report_round(const Replay *replay, const Round *round, Perspective perspective)
{
    const Row row = {
        .object = json_object(),
        .replay = replay,
        .match = replay->match,
        .round = round,
        .stage = replay->stages ? replay->stages[round->played.part] : NULL,
        .hidden = report_hidden_side(replay->match, round, perspective),
    };
    g_auto(GStrv) keys = g_strsplit(REPORT_ROUND_COLUMNS, ",", -1);
    for (char **key = keys; *key; key++)
        set(&row, *key, json_null());
    add_course(&row);
    if (replay->match->has_sides) {
        add_side(&row, SIDE_T);
        add_side(&row, SIDE_CT);
        add_opening(&row);
        add_clutch(&row);
    }
    add_plant(&row);
    return row.object;
}
