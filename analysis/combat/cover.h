/* What stands between a flash or a gun and a player: the map, other bodies and smoke. */
#pragma once

#include "analysis/scene/obstacles.h"

/* False without the map. `stages` has one for each part, or is NULL. */
bool cover_at(const Timeline *timeline, Stage *const *stages, double time, Obstacles *obstacles);

/* Unlike sight, a flash is stopped by glass and grates too. */
bool cover_stops_flash(const Obstacles *obstacles, Vec3 from, Vec3 to);

/* Whether a living player other than `target` is in the line. */
bool cover_by_body(const Timeline *timeline, double time, PersonId target, Vec3 from, Vec3 to);

/* Whether the line has enough smoke on it for the game to call it blocked. */
bool cover_by_smoke(const Timeline *timeline, double time, Vec3 from, Vec3 to);
