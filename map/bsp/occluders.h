/* The brush entities that stop sight, indexed so that a line meets only the few that are near it. */
#pragma once

#include "map/bsp.h"

typedef uint64_t BrushSet; /* bit i stands for brush i of a batch */

enum { BATCH_BRUSHES = 64, AXIS_SLICES = 128 };

typedef struct {
    const Brush *brushes[BATCH_BRUSHES];
    BrushSet begun[3][AXIS_SLICES];   /* by axis and slice: those that begin in or before it */
    BrushSet unended[3][AXIS_SLICES]; /* those that end in or after it */
} OccluderBatch;

struct Occluders {
    OccluderBatch *batches;
    size_t batch_count;
    const Brush **by_model; /* NULL for a model that stops no sight */
    Vec3 corner, slices_per_unit;
};

typedef struct {
    int first[3], last[3];
} Slices;

bool brush_stops_sight(const Brush *brush);

Occluders *occluders_new(const Bsp *bsp);
void occluders_free(Occluders *occluders);

Slices occluders_slices(const Occluders *occluders, Box box);

/* Includes each brush of the batch whose box meets those slices. */
static inline BrushSet occluders_within(const OccluderBatch *batch, const Slices *slices)
{
    BrushSet set = ~(BrushSet)0;
    for (int axis = 0; axis < 3; axis++)
        set &= batch->begun[axis][slices->last[axis]] & batch->unended[axis][slices->first[axis]];
    return set;
}
