#include "analysis/scene/takes.h"

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "base/error.h"

static void take_clear(Take *take)
{
    g_free(take->member_of);
}

Takes *takes_new(Side side, const char *map)
{
    Takes *takes = g_new(Takes, 1);
    *takes = (Takes){.side = side,
                     .map = map,
                     .list = g_array_new(FALSE, FALSE, sizeof(Take)),
                     .names = g_ptr_array_new_with_free_func(g_free),
                     .identity = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(takes->list, (GDestroyNotify)take_clear);
    return takes;
}

void takes_free(Takes *takes)
{
    if (!takes)
        return;
    g_array_unref(takes->list);
    g_ptr_array_unref(takes->names);
    g_ptr_array_unref(takes->identity);
    g_free(takes);
}

const Take *takes_get(const Takes *takes, guint index)
{
    return &g_array_index(takes->list, Take, index);
}

static int member_for(Takes *takes, const Match *match, const ScenePlayer *player)
{
    const uint64_t steam_id = match->timeline->people[player->person].steam_id;
    g_autofree char *identity =
        steam_id ? g_strdup_printf("%" G_GUINT64_FORMAT, steam_id)
                 : match_short_name(match, match->players[match->player_of[player->person]].name);
    guint member = 0;
    if (g_ptr_array_find_with_equal_func(takes->identity, identity, g_str_equal, &member))
        return (int)member;
    g_ptr_array_add(takes->identity, g_steal_pointer(&identity));
    g_ptr_array_add(takes->names, g_strdup(player->name));
    return (int)takes->names->len - 1;
}

static void add_take(Takes *takes, const Story *story, const Round *round)
{
    const Match *match = story_replay(story)->match;
    Take take = {story,
                 round->number,
                 {round_play_start(round), fmin(round->played.end, round->played.close)},
                 g_new(int, match->timeline->person_count)};
    for (size_t i = 0; i < match->timeline->person_count; i++)
        take.member_of[i] = NO_MEMBER;
    g_autofree Scene *scene = g_new(Scene, 1);
    scene_at(story, take.span.from, scene);
    for (size_t i = 0; i < scene->player_count; i++)
        if (scene->players[i].side == takes->side)
            take.member_of[scene->players[i].person] = member_for(takes, match, &scene->players[i]);
    g_array_append_val(takes->list, take);
}

bool takes_add(Takes *takes, const Story *story, const Spans *selection, int team, GError **error)
{
    const Replay *replay = story_replay(story);
    for (size_t i = 0; i < replay->match->round_count; i++) {
        const Round *round = &replay->match->rounds[i];
        const Stage *stage = replay->stages[round->played.part];
        /* A round whose beginning was not recorded cannot be lined up with the others. */
        const bool has_beginning = round->played.start_seen || isfinite(round->played.freeze_end);
        const bool on_map = !takes->map || g_ascii_strcasecmp(takes->map, stage->map->name) == 0;
        if (!selection->has_round[i] || !has_beginning || !on_map ||
            (team != NO_TEAM && match_team_on(replay->match, takes->side, round_play_start(round)) != team))
            continue;
        if (takes->stage && g_ascii_strcasecmp(takes->stage->map->name, stage->map->name) != 0)
            return fail(error, FAULT_INPUT,
                        "rounds on %s cannot lie over rounds on %s; choose one map with --map",
                        stage->map->name, takes->stage->map->name);
        if (!takes->stage) {
            takes->stage = stage;
            takes->team = team == NO_TEAM ? NULL : match_team_title(replay->match, team);
        }
        add_take(takes, story, round);
    }
    return true;
}
