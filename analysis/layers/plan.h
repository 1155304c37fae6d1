/* A map as a floor plan, for a viewer that has no BSP: spots to walk between. */
#pragma once

#include "analysis/layers/layers.h"

typedef enum { WAY_EAST, WAY_NORTH, WAY_WEST, WAY_SOUTH, WAY_COUNT } Way;

typedef struct {
    Vec3 feet;
    int layer;
    int links[WAY_COUNT]; /* how far on in the array the spot a stride away is; 0 if there is none */
} WalkSpot;

/* An array of WalkSpot, on a square grid `spacing` units apart. */
GArray *plan_walk_spots(const Layers *layers, float *spacing);
