/* What stands between a flash or a gun and a player: the map, other bodies and smoke. */
#pragma once

#include "analysis/scene/obstacles.h"
#include "analysis/stage.h"

/* False without the map. `stages` has one for each part, or is NULL. */
bool cover_at(const Timeline *timeline, Stage *const *stages, double time, Obstacles *obstacles);

/* Unlike sight, a flash is stopped by glass and grates too. */
bool cover_stops_flash(const Obstacles *obstacles, Vec3 from, Vec3 to);

/* Whether a living player other than `target` is in the line. */
bool cover_by_body(const Timeline *timeline, double time, PersonId target, Vec3 from, Vec3 to);

enum { CLOUDS_MAX = 64 };

/* The smoke that hangs at one moment. */
typedef struct {
    Vec3 centres[CLOUDS_MAX];
    size_t count;
} Clouds;

void clouds_at(const Timeline *timeline, double time, Clouds *clouds);

/* How many units of the line lie in smoke, if each cloud is a ball of this radius. */
float clouds_depth(const Clouds *clouds, float radius, Vec3 from, Vec3 to);

/* Whether the line has enough smoke on it for the game to call it blocked. */
bool cover_by_smoke(const Timeline *timeline, double time, Vec3 from, Vec3 to);
