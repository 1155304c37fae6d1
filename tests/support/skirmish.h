/* A made-up round on the sample map, for tests of what a scene and a picture show. */
#pragma once

#include "analysis/scene/scene.h"
#include "analysis/scene/scene_source.h"
#include "demo/builder.h"
#include "tests/support/depot.h"

#define SKIRMISH_SECONDS 30.0
#define WHOLE_ROUND ((Span){0, SKIRMISH_SECONDS})

/* Feet positions. They see each other across the car park; nobody there sees into the basement. */
#define CAR_PARK_WEST ((Vec3){0, -400, 0})
#define CAR_PARK_EAST ((Vec3){300, -400, 0})

typedef struct {
    Timeline *timeline;
    PersonId tom, tia, cal; /* two Terrorists and a Counter-Terrorist, alive and so far nowhere */
    const char *live;       /* as MatchOptions.live */
    Replay replay;
    SceneSource *source;
    GPtrArray *warnings;
    Scene scene;
} Skirmish;

Skirmish *skirmish_new(void);
void skirmish_free(Skirmish *skirmish);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Skirmish, skirmish_free)

/* One more player, alive and so far nowhere. */
PersonId skirmish_join(Skirmish *skirmish, const char *name, Side side);

/* His status from this time on, as a copy of the one before, for the test to change. */
Status *skirmish_change(Skirmish *skirmish, PersonId person, double time);

/* He goes there in a straight line, and after that his position is unknown. */
void skirmish_walk(Skirmish *skirmish, PersonId person, Span span, Vec3 from, Vec3 to, float yaw);
void skirmish_stand(Skirmish *skirmish, PersonId person, Span span, Vec3 feet, float yaw);
Event *skirmish_kill(Skirmish *skirmish, double time, PersonId killer, PersonId victim);
void skirmish_detonate(Skirmish *skirmish, double time, EventKind kind, PersonId thrower, Vec3 position);

/* The bomb from this time on. Its fuse burns from the first state in which it is planted. */
void skirmish_set_bomb(Skirmish *skirmish, double time, BombState state, PersonId person, Vec3 position);

void skirmish_end_round(Skirmish *skirmish, double time, Side winner, RoundReason reason);

/* The Terrorists win the round before, unless it has ended. */
void skirmish_start_round(Skirmish *skirmish, double time);

/* Ends the recording. Its scenes show what one side knows, or with SIDE_NONE everything. */
void skirmish_finish(Skirmish *skirmish, Side side);
void skirmish_finish_without_map(Skirmish *skirmish, Side side);

/* The same for SIDE_NONE, as if the map had a safety zone. */
void skirmish_finish_with_vip(Skirmish *skirmish);

/* These last until the next call of either. */
const Scene *skirmish_scene(Skirmish *skirmish, double time);
const ScenePlayer *skirmish_player(Skirmish *skirmish, PersonId person, double time);

/* The sample match, read once in each test. */
const Replay *sample_replay(void);

/* Likewise the league match. */
const Replay *league_replay(void);
