/* Tells a teleport from movement, by positions alone: demos hold no velocity for other players. */
#pragma once

#include "base/vec.h"

#define TELEPORT_SLACK_UNITS 24.0F
#define ORDINARY_UNITS_PER_SECOND 400.0F
#define FASTEST_UNITS_PER_SECOND 2000.0F /* the engine's cap */

/* To the bit, as a value that a snapshot did not change. */
static inline bool same_vector(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Zeroed, it knows no position yet. */
typedef struct {
    bool known;
    double time;
    Vec3 position;
    float horizontal_speed, vertical_speed; /* over the last step */
} Motion;

/* Takes the next position. True if the step to it is longer than the time passed allows. */
static inline bool motion_teleports(Motion *motion, double time, Vec3 position)
{
    const Motion before = *motion;
    motion->known = true;
    motion->time = time;
    motion->position = position;
    if (!before.known)
        return false;
    const float seconds = greater((float)(time - before.time), 0);
    const float across = vec2_distance(vec3_xy(position), vec3_xy(before.position));
    const float up = fabsf(position.z - before.position.z);
    /* Kept after a teleport too: someone launched by a jump pad is cut once, not at every step. */
    if (seconds > 0) {
        motion->horizontal_speed = lesser(across / seconds, FASTEST_UNITS_PER_SECOND);
        motion->vertical_speed = lesser(up / seconds, FASTEST_UNITS_PER_SECOND);
    }
    const float falling = before.vertical_speed + GRAVITY_UNITS_PER_SECOND2 * seconds;
    return across >
               greater(before.horizontal_speed, ORDINARY_UNITS_PER_SECOND) * seconds + TELEPORT_SLACK_UNITS ||
           up > greater(falling, ORDINARY_UNITS_PER_SECOND) * seconds + TELEPORT_SLACK_UNITS;
}
