#include "web/overlay/state.h"

#include "analysis/replay.h"
#include "analysis/scene/scene_source.h"
#include "export/json_values.h"

#include <string.h>

static json_t *player_value(const Scene *scene, const ScenePlayer *player)
{
    const Person *person = &scene_source_replay(scene->source)->timeline->people[player->person];
    const Vec3 origin = scene_player_is_placed(player) ? player->origin : (Vec3){NAN, NAN, NAN};
    return json_pack("{s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "index", person->index, "name",
                     text_value(person_last_status(person, scene->time)->name), "team",
                     text_value(side_name(player->side)), "alive",
                     player->life_unknown ? json_null() : json_boolean(player->alive), "health",
                     count_value(player->health), "x", number_value(origin.x), "y", number_value(origin.y),
                     "z", number_value(origin.z));
}

static json_t *list_players(const Scene *scene)
{
    json_t *players = json_array();
    for (size_t i = 0; scene && i < scene->player_count; i++)
        json_array_append_new(players, player_value(scene, &scene->players[i]));
    return players;
}

static json_t *list_teams(const Scene *scene)
{
    json_t *teams = json_array();
    for (int team = 0; scene && scene->has_sides && team < TEAM_COUNT; team++)
        json_array_append_new(
            teams, json_pack("{s:o, s:o, s:s}", "name",
                             text_value(match_team_title(scene_source_replay(scene->source)->match, team)),
                             "score", count_value(scene->score[team]), "side",
                             side_name(team == scene->t_team ? SIDE_T : SIDE_CT)));
    return teams;
}

GBytes *overlay_state(const Scene *scene, const char *waiting)
{
    const bool in_live_round = scene && scene->phase != PHASE_NONE && scene->round.kind == ROUND_LIVE;
    json_auto_t *state = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o}", "time", number_value(scene ? scene->time : NAN), "map",
        text_value(scene ? scene->map : NULL), "round", count_value(in_live_round ? scene->round.number : -1),
        "waiting", text_value(waiting), "teams", list_teams(scene), "players", list_players(scene));
    char *text = json_dumps(state, JSON_COMPACT | JSON_REAL_PRECISION(JSON_DIGITS));
    return g_bytes_new_with_free_func(text, strlen(text), free, text);
}
