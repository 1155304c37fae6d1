/* What stands in the way of a line of sight at one moment. */
#pragma once

#include "analysis/replay.h"
#include "map/trace.h"

enum { DOORS_MAX = 128 };

typedef struct {
    const Bsp *bsp; /* NULL without the map */
    BrushPlacement doors[DOORS_MAX];
    size_t door_count;
} Obstacles;

void obstacles_at(const Replay *replay, double time, Obstacles *obstacles);

/* The share of the way that sight gets; 1 without the map. */
float obstacles_trace(const Obstacles *obstacles, Vec3 from, Vec3 to);
