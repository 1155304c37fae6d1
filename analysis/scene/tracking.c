#include "analysis/scene/tracking.h"

#include "analysis/scene/source_private.h"

bool tracking_glides(const Scene *before, const Scene *scene, const ScenePlayer *player)
{
    const ScenePlayer *earlier = before ? scene_player(before, player->person) : NULL;
    if (!earlier || earlier->marker != MARKER_LIVE || player->marker != MARKER_LIVE)
        return false;
    const Track *track = &scene->source->replay->timeline->people[player->person].track;
    const size_t end = track_count_until(track, scene->time);
    for (size_t i = track_count_until(track, before->time); i < end; i++)
        if (track->poses[i].flags & POSE_CUT)
            return false;
    return true;
}

int tracking_layer(const Scene *scene, const ScenePlayer *player, bool glided, Selection *selection)
{
    const Person *person = &scene->source->replay->timeline->people[player->person];
    Pose pose;
    if (player->marker != MARKER_LIVE || !track_pose_at(&person->track, scene->time, &pose))
        return player->spot.layer;
    selection_update(selection, scene->stage,
                     (Observation){.time = scene->time,
                                   .source = person->index,
                                   .feet = player->spot.position,
                                   .on_ground = pose_is_on_ground(scene->stage, &pose),
                                   .cut = !glided});
    return selection->layer;
}
