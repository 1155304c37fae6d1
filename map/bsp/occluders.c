#include "map/bsp/occluders.h"

#define OPAQUE_FROM 0.95F

bool brush_stops_sight(const Brush *brush)
{
    return brush->opacity >= OPAQUE_FROM && !brush->cut_out && !brush->liquid;
}

static int slice_at(float units, float slices_per_unit)
{
    return (int)lesser(greater(units * slices_per_unit, 0), AXIS_SLICES - 1);
}

Slices occluders_slices(const Occluders *occluders, Box box)
{
    const Vec3 low = vec3_sub(box.min, occluders->corner), high = vec3_sub(box.max, occluders->corner);
    const Vec3 scale = occluders->slices_per_unit;
    return (Slices){{slice_at(low.x, scale.x), slice_at(low.y, scale.y), slice_at(low.z, scale.z)},
                    {slice_at(high.x, scale.x), slice_at(high.y, scale.y), slice_at(high.z, scale.z)}};
}

static void add_brush(Occluders *occluders, const Brush *brush, size_t number)
{
    OccluderBatch *batch = &occluders->batches[number / BATCH_BRUSHES];
    const BrushSet bit = (BrushSet)1 << number % BATCH_BRUSHES;
    const Slices slices = occluders_slices(occluders, brush->box);
    for (int axis = 0; axis < 3; axis++) {
        for (int slice = slices.first[axis]; slice < AXIS_SLICES; slice++)
            batch->begun[axis][slice] |= bit;
        for (int slice = 0; slice <= slices.last[axis]; slice++)
            batch->unended[axis][slice] |= bit;
    }
    batch->brushes[number % BATCH_BRUSHES] = brush;
    occluders->by_model[brush->model] = brush;
    occluders->batch_count = number / BATCH_BRUSHES + 1;
}

Occluders *occluders_new(const Bsp *bsp)
{
    const Box world = box_grow(bsp->models[0].box, 1);
    const Vec3 size = vec3_sub(world.max, world.min);
    Occluders *occluders = g_new0(Occluders, 1);
    occluders->batches = g_new0(OccluderBatch, bsp->brush_count / BATCH_BRUSHES + 1);
    occluders->by_model = g_new0(const Brush *, bsp->model_count);
    occluders->corner = world.min;
    occluders->slices_per_unit = (Vec3){AXIS_SLICES / size.x, AXIS_SLICES / size.y, AXIS_SLICES / size.z};
    for (size_t i = 1, count = 0; i < bsp->brush_count; i++)
        if (brush_stops_sight(&bsp->brushes[i]))
            add_brush(occluders, &bsp->brushes[i], count++);
    return occluders;
}

void occluders_free(Occluders *occluders)
{
    if (!occluders)
        return;
    g_free(occluders->batches);
    g_free((gpointer)occluders->by_model);
    g_free(occluders);
}
