#include "render/report/report.h"

#include "render/report/values.h"

static json_t *list_maps(const Timeline *timeline)
{
    json_t *maps = json_array();
    for (size_t i = 0; i < timeline->part_count; i++)
        json_array_append_new(maps, text_value(timeline->parts[i].map));
    return maps;
}

static json_t *list_teams(const Match *match)
{
    json_t *teams = json_array();
    for (int team = 0; team < TEAM_COUNT && match->has_sides; team++)
        json_array_append_new(teams,
                              json_pack("{s:o, s:i}", "name", text_value(match_team_title(match, team)),
                                        "score", match->teams[team].score));
    return teams;
}

static json_t *list_rounds(const Replay *replay)
{
    json_t *rounds = json_array();
    for (size_t i = 0; i < replay->match->round_count; i++) {
        json_t *round = report_round(replay, &replay->match->rounds[i], (Perspective){0});
        json_object_set_new(round, "played", json_integer((json_int_t)i + 1));
        json_object_set_new(round, "doubtful", json_boolean(replay->match->rounds[i].doubtful));
        json_array_append_new(rounds, round);
    }
    return rounds;
}

static int count_deaths(const Timeline *timeline)
{
    int deaths = 0;
    for (size_t i = 0; i < timeline->event_count; i++)
        deaths += timeline->events[i].kind == EVENT_KILL;
    return deaths;
}

static json_t *list_doubts(const Match *match)
{
    json_t *doubts = json_array();
    for (char **doubt = match->doubts; *doubt; doubt++)
        json_array_append_new(doubts, text_value(*doubt));
    return doubts;
}

json_t *report_summary(const Replay *replay, const Spans *spans)
{
    const Timeline *timeline = replay->timeline;
    const Part *first = &timeline->parts[0];
    const Match *match = replay->match;
    const char *recorder =
        first->recorder == NOBODY ? NULL : match->players[match->player_of[first->recorder]].name;
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"map", text_value(first->map)},
        {"maps", list_maps(timeline)},
        {"game", text_value(first->game)},
        {"kind", text_value(timeline->kind == DEMO_HLTV ? "hltv" : "pov")},
        {"recorder", text_value(recorder)},
        {"protocol", json_integer(timeline->protocol)},
        {"duration", number_value(timeline->duration)},
        {"server_time_start", number_value(first->server_time_start)},
        {"bad_packets", json_integer((json_int_t)timeline->bad_packets)},
        {"truncated", json_boolean(timeline->truncated)},
        {"skips", json_integer((json_int_t)timeline->skip_count)},
        {"kills", json_integer(count_deaths(timeline))},
        {"c4_timer", number_value(match->fuse_seconds)},
        {"teams", list_teams(match)},
        {"score_complete", json_boolean(match->score_complete)},
        {"doubts", list_doubts(match)},
        {"skipped", text_value(spans ? spans->skipped : NULL)},
        {"rounds", list_rounds(replay)},
        {"players", spans ? report_stats(match, spans, (Perspective){0}) : json_array()},
    };
    json_t *summary = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(summary, fields[i].key, fields[i].value);
    return summary;
}
