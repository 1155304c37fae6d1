/* A replay from one perspective: the state machines' results, from which any scene is looked up. Read-only
 * once built, so threads may share it. */
#pragma once

#include "analysis/scene/scene.h"

typedef struct Replay Replay;
typedef struct Timeline Timeline;

typedef struct {
    Perspective perspective;
    const char *follow;         /* as for follow_new */
    const char *const *aliases; /* by Match player, each a name to show or NULL; may be NULL */
    const Story *earlier; /* of the same live recording a moment ago, whose work is taken over; may be NULL */
} StoryOptions;

/* Borrows the replay, and adds what the user should know to `warnings`. */
Story *story_new(const Replay *replay, const StoryOptions *options, GPtrArray *warnings, GError **error);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

void scene_at(const Story *story, double time, Scene *scene);

/* A new array of the maps that it is played on, each a const Stage *. */
GPtrArray *story_stages(const Story *story);

/* Adds to `spots` (of Spot) where its players stand in each second of `span`, or on this map. */
void story_sample_span(const Story *story, Span span, GArray *spots);
void story_sample_stage(const Story *story, const Stage *stage, GArray *spots);

/* The paths from which a map may be drawn without giving an enemy away: see walks.h. */
const Timeline *story_paths(const Story *story);

/* The most players on one side at once. */
int story_side_size(const Story *story);

/* For code that may see all of the game. */
const Replay *story_replay(const Story *story);

/* The side whose knowledge it holds at that time; SIDE_NONE for everybody's. */
Side story_side_at(const Story *story, double time);
