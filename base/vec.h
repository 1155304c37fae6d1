/* Points and boxes in game units; z is up. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define RADIANS_PER_DEGREE 0.017453292519943295F
#define GRAVITY_UNITS_PER_SECOND2 800.0F

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    Vec3 min, max;
} Box;

/* Holds no point; the start for box_extend. */
#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, float factor)
{
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The unit vector at the engine's angles: yaw 0 is +x and 90 is +y, and positive pitch looks down. */
static inline Vec3 vec3_from_angles(float yaw_degrees, float pitch_degrees)
{
    const float yaw = yaw_degrees * RADIANS_PER_DEGREE, pitch = pitch_degrees * RADIANS_PER_DEGREE;
    return (Vec3){cosf(pitch) * cosf(yaw), cosf(pitch) * sinf(yaw), -sinf(pitch)};
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float share)
{
    return vec3_add(a, vec3_scale(vec3_sub(b, a), share));
}

static inline float vec3_distance(Vec3 a, Vec3 b)
{
    const Vec3 step = vec3_sub(a, b);
    return sqrtf(vec3_dot(step, step));
}

static inline bool vec3_is_finite(Vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline Vec2 vec3_xy(Vec3 a)
{
    return (Vec2){a.x, a.y};
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* The short way from one angle to another, in degrees from -180 to 180. */
static inline float angle_between(float from, float to)
{
    const float turn = to - from;
    return turn - 360.0F * floorf(turn / 360.0F + 0.5F);
}

static inline bool box_is_empty(Box box)
{
    return box.min.x > box.max.x;
}

static inline Box box_extend(Box box, Vec3 p)
{
    return (Box){{lesser(box.min.x, p.x), lesser(box.min.y, p.y), lesser(box.min.z, p.z)},
                 {greater(box.max.x, p.x), greater(box.max.y, p.y), greater(box.max.z, p.z)}};
}

static inline Box box_union(Box a, Box b)
{
    return box_is_empty(b) ? a : box_extend(box_extend(a, b.min), b.max);
}

static inline Box box_grow(Box box, float units)
{
    const Vec3 margin = {units, units, units};
    return (Box){vec3_sub(box.min, margin), vec3_add(box.max, margin)};
}

static inline Vec3 box_centre(Box box)
{
    return vec3_lerp(box.min, box.max, 0.5F);
}

/* Includes the minimum and excludes the maximum. */
static inline bool box_contains_xy(Box box, Vec2 p)
{
    return p.x >= box.min.x && p.x < box.max.x && p.y >= box.min.y && p.y < box.max.y;
}

static inline bool box_contains(Box box, Vec3 p)
{
    return box_contains_xy(box, vec3_xy(p)) && p.z >= box.min.z && p.z < box.max.z;
}

static inline Box box_move(Box box, Vec3 by)
{
    return (Box){vec3_add(box.min, by), vec3_add(box.max, by)};
}

/* Touching counts. */
static inline bool box_meets(Box a, Box b)
{
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y &&
           a.min.z <= b.max.z && a.max.z >= b.min.z;
}
