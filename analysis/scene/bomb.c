/* The bomb as a scene shows it. */
#include "analysis/scene/story.h"

#define DEFUSE_SECONDS 10.0
#define DEFUSE_WITH_KIT_SECONDS 5.0

/* A defuse is shown only if the perspective knows its defuser. */
static void add_defuse(const Story *story, const BombStatus *status, Scene *scene)
{
    const ScenePlayer *defuser = scene_player(scene, status->person);
    const bool seen = defuser && defuser->marker == MARKER_LIVE;
    if (!seen && !story_is_own(story, status->person, scene->time)) {
        scene->bomb.state = BOMB_PLANTED;
        return;
    }
    if (!defuser)
        return;
    scene->players[defuser - scene->players].defusing = true;
    scene->bomb.defuse_seconds = defuser->has_kit ? DEFUSE_WITH_KIT_SECONDS : DEFUSE_SECONDS;
    scene->bomb.defuse_left = fmax(status->time + scene->bomb.defuse_seconds - scene->time, 0);
}

static bool carrier_is_known(const Scene *scene)
{
    for (size_t i = 0; i < scene->player_count; i++)
        if (scene->players[i].has_bomb)
            return true;
    return false;
}

static void place_bomb(const Story *story, const BombStatus *status, Scene *scene)
{
    const Zone *site = stage_site_near(replay_stage_at(story->replay, scene->time), status->position);
    scene->bomb.has_spot = true;
    scene->bomb.spot = story_spot(story, status->position, scene->time);
    if (site && status->state >= BOMB_PLANTED)
        scene->bomb.site = site->letter;
}

void scene_add_bomb(const Story *story, Scene *scene)
{
    const Timeline *timeline = story->replay->timeline;
    const size_t past = COUNT_UNTIL(timeline->bomb, timeline->bomb_count, time, scene->time);
    SceneBomb *bomb = &scene->bomb;
    *bomb = (SceneBomb){.state = BOMB_ABSENT, .fuse_left = NAN, .defuse_left = NAN, .defuse_seconds = NAN};
    if (past == 0)
        return;
    const BombStatus *status = &timeline->bomb[past - 1];
    if (scene->time >= story->bomb_known[past - 1])
        place_bomb(story, status, scene);
    /* A plant is announced to all, wherever it is. */
    if (status->state >= BOMB_PLANTED || bomb->has_spot)
        bomb->state = status->state;
    else if (carrier_is_known(scene))
        bomb->state = BOMB_CARRIED;
    if (bomb->state == BOMB_PLANTED || bomb->state == BOMB_DEFUSING) {
        const double left = status->planted_at + story->replay->match->fuse_seconds - scene->time;
        bomb->fuse_left = left < 0 ? 0 : left;
    }
    if (bomb->state == BOMB_DEFUSING)
        add_defuse(story, status, scene);
}
