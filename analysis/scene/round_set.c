#include "analysis/scene/round_set.h"

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "base/error.h"
#include "base/remedy.h"

static void entry_clear(SetRound *entry)
{
    g_free(entry->member_of);
}

RoundSet *round_set_new(Side side, const char *map)
{
    RoundSet *set = g_new(RoundSet, 1);
    *set = (RoundSet){.side = side,
                      .map = map,
                      .list = g_array_new(FALSE, FALSE, sizeof(SetRound)),
                      .names = g_ptr_array_new_with_free_func(g_free),
                      .identity = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(set->list, (GDestroyNotify)entry_clear);
    return set;
}

void round_set_free(RoundSet *set)
{
    if (!set)
        return;
    g_array_unref(set->list);
    g_ptr_array_unref(set->names);
    g_ptr_array_unref(set->identity);
    g_free(set);
}

const SetRound *round_set_get(const RoundSet *set, guint index)
{
    return &g_array_index(set->list, SetRound, index);
}

static int member_for(RoundSet *set, const Match *match, const ScenePlayer *player)
{
    const uint64_t steam_id = match->timeline->people[player->person].steam_id;
    g_autofree char *identity =
        steam_id ? g_strdup_printf("%" G_GUINT64_FORMAT, steam_id)
                 : match_short_name(match, match->players[match->player_of[player->person]].name);
    guint member = 0;
    if (g_ptr_array_find_with_equal_func(set->identity, identity, g_str_equal, &member))
        return (int)member;
    g_ptr_array_add(set->identity, g_steal_pointer(&identity));
    g_ptr_array_add(set->names, g_strdup(player->name));
    return (int)set->names->len - 1;
}

static void add_round(RoundSet *set, const SceneSource *source, const Round *round)
{
    const Match *match = scene_source_replay(source)->match;
    SetRound entry = {source,
                      round->number,
                      {round_play_start(round), fmin(round->played.end, round->played.close)},
                      g_new(int, match->timeline->person_count)};
    for (size_t i = 0; i < match->timeline->person_count; i++)
        entry.member_of[i] = NO_MEMBER;
    g_autofree Scene *scene = g_new(Scene, 1);
    scene_at(source, entry.span.from, scene);
    for (size_t i = 0; i < scene->player_count; i++)
        if (scene->players[i].side == set->side)
            entry.member_of[scene->players[i].person] = member_for(set, match, &scene->players[i]);
    g_array_append_val(set->list, entry);
}

bool round_set_add(RoundSet *set, const SceneSource *source, const Spans *selection, int team, GError **error)
{
    const Replay *replay = scene_source_replay(source);
    for (size_t i = 0; i < replay->match->round_count; i++) {
        const Round *round = &replay->match->rounds[i];
        const Stage *stage = replay->stages[round->played.part];
        /* A round whose beginning was not recorded cannot be lined up with the others. */
        const bool has_beginning = round->played.start_seen || isfinite(round->played.freeze_end);
        const bool on_map = !set->map || g_ascii_strcasecmp(set->map, stage->map->name) == 0;
        if (!selection->has_round[i] || !has_beginning || !on_map ||
            (team != NO_TEAM && match_team_on(replay->match, set->side, round_play_start(round)) != team))
            continue;
        if (set->stage && g_ascii_strcasecmp(set->stage->map->name, stage->map->name) != 0)
            return fail(error, FAULT_INPUT, "rounds on %s cannot lie over rounds on %s; " REMEDY_ONE_MAP,
                        stage->map->name, set->stage->map->name);
        if (!set->stage) {
            set->stage = stage;
            set->team = team == NO_TEAM ? NULL : match_team_title(replay->match, team);
        }
        add_round(set, source, round);
    }
    return true;
}
