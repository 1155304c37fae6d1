/* Whom the radar follows when: the recorder's own choices, a named player, or a director's cuts. */
#pragma once

#include "analysis/replay.h"

/* Holds from `time` until the next. Each part begins with one. */
typedef struct {
    double time;
    int part;
    PersonId person; /* NOBODY for the free camera, or if there is no one */
    bool free_camera;
} SourceCut;

/* An array of SourceCut, over the replay's window. `name` and `perspective` are as for follow_new. */
GArray *sources_choose(const Replay *replay, const char *name, Perspective perspective, GError **error);

/* The source's interpolated pose, else its last known one; false if none was ever known. */
bool source_pose_at(const Timeline *timeline, const SourceCut *source, double time, Pose *pose);

/* NULL if there is no one. */
const Track *source_track(const Timeline *timeline, const SourceCut *source);
