/* What stands in the way of a line of sight at one moment. */
#pragma once

#include "demo/timeline.h"
#include "map/trace.h"

enum { DOORS_MAX = 128 };

typedef struct {
    const Bsp *bsp; /* NULL without the map */
    BrushPlacement doors[DOORS_MAX];
    size_t door_count;
} Obstacles;

/* `bsp` is the map that is played at that time, or NULL. */
void obstacles_at(const Timeline *timeline, const Bsp *bsp, double time, Obstacles *obstacles);

/* The share of the way that sight gets; 1 without the map. */
float obstacles_trace(const Obstacles *obstacles, Vec3 from, Vec3 to);
