/* The free heights over one cell, read from a collision tree. */
#pragma once

#include "analysis/layers/ground/grid.h"

enum { COLUMN_MAX_GAPS = 160 };

typedef struct {
    float low, high;
    bool standable; /* `low` is a floor that is not too steep */
} Gap;

typedef struct {
    Gap gaps[COLUMN_MAX_GAPS]; /* lowest first, apart from one another */
    int count;
} GroundColumn;

/* The heights of the feet, from `low` to `high`, at which a crouching player fits somewhere in the cell,
 * with the tree's model at `origin`. Looking at the whole cell finds vents that its centre would miss.
 * Returns how many nodes it visited. */
size_t column_read(GroundColumn *column, Tree crouching, Vec3 origin, Vec2 centre, float low, float high);

/* Joins it with the gaps that it touches. */
void column_add(GroundColumn *column, Gap gap);

/* Keeps the heights that are free in both. */
void column_intersect(GroundColumn *column, const GroundColumn *other);
