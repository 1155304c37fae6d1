/* The sample map, and small made-up matches on it. */
#pragma once

#include "analysis/replay.h"

enum { BASEMENT, GROUND_FLOOR, UPPER_FLOOR };

#define IN_BASEMENT ((Vec3){0, -100, -192})
#define ON_SITE_B ((Vec3){64, 128, 0})
#define ON_SITE_A ((Vec3){0, 192, 204})

Stage *depot_stage(void);

/* Copies a file under samples/cstrike/ into the scratch folder, and returns its path there. */
const char *depot_copy(const char *sample, const char *name);

/* One part on de_depot, still open. */
Timeline *depot_timeline(DemoKind kind);

/* A living player who stands there from time 0 to `until`. */
PersonId depot_add_player(Timeline *timeline, const char *name, Side side, Vec3 feet, double until);

/* Kills him, and ends his track if it is still running. */
void depot_kill(Timeline *timeline, double time, PersonId killer, PersonId victim);

/* Ends the part and takes over the timeline. */
Replay *depot_replay(Timeline *timeline, double duration);
