#include "analysis/layers/ground/column.h"

/* A little under half a cell, so that a wall on a cell's border belongs to one side only. */
#define CELL_REACH_UNITS (CELL_UNITS / 2 - 0.25F)
#define TOUCH_UNITS 0.25F
#define VERTICAL_NORMAL_Z 0.001F

typedef struct {
    const Node *nodes;
    Vec2 centre;
    float feet_offset;
    GroundColumn *column;
    size_t visits;
} Descent;

void column_add(GroundColumn *column, Gap gap)
{
    Gap *gaps = column->gaps;
    int end = column->count;
    while (end > 0 && gaps[end - 1].low > gap.high + TOUCH_UNITS)
        end--;
    int first = end;
    for (; first > 0 && gaps[first - 1].high >= gap.low - TOUCH_UNITS; first--) {
        const Gap *joined = &gaps[first - 1];
        if (joined->low < gap.low + TOUCH_UNITS)
            gap.standable = joined->standable || (gap.standable && joined->low > gap.low - TOUCH_UNITS);
        gap.low = lesser(gap.low, joined->low);
        gap.high = greater(gap.high, joined->high);
    }
    if (first == end && column->count == COLUMN_MAX_GAPS)
        return;
    if (end < column->count)
        memmove(gaps + first + 1, gaps + end, (size_t)(column->count - end) * sizeof *gaps);
    gaps[first] = gap;
    column->count += first + 1 - end;
}

static void descend(Descent *descent, int32_t index, Gap gap)
{
    while (index >= 0) {
        const Node *node = &descent->nodes[index];
        const Vec3 normal = node->normal;
        const bool is_floor = fabsf(normal.z) >= STANDABLE_NORMAL_Z;
        const float offset = normal.x * descent->centre.x + normal.y * descent->centre.y - node->distance;
        const float slack = is_floor ? 0 : CELL_REACH_UNITS * (fabsf(normal.x) + fabsf(normal.y));
        const float at_low = offset + normal.z * gap.low, at_high = offset + normal.z * gap.high;
        descent->visits++;
        if (lesser(at_low, at_high) >= slack) {
            index = node->children[0];
        } else if (greater(at_low, at_high) <= -slack) {
            index = node->children[1];
        } else if (fabsf(normal.z) < VERTICAL_NORMAL_Z) {
            descend(descent, node->children[1], gap);
            index = node->children[0];
        } else {
            const int below = normal.z > 0;
            const float crossing = -offset / normal.z, spread = slack / fabsf(normal.z);
            descend(descent, node->children[below],
                    (Gap){gap.low, lesser(gap.high, crossing + spread), gap.standable});
            if (crossing - spread > gap.low)
                gap = (Gap){crossing - spread, gap.high, is_floor};
            index = node->children[!below];
        }
    }
    if (index == LEAF_FREE)
        column_add(descent->column,
                   (Gap){gap.low + descent->feet_offset, gap.high + descent->feet_offset, gap.standable});
}

size_t column_read(GroundColumn *column, Tree crouching, Vec3 origin, Vec2 centre, float low, float high)
{
    Descent descent = {.nodes = crouching.nodes,
                       .centre = {centre.x - origin.x, centre.y - origin.y},
                       .feet_offset = origin.z - CROUCHING_HALF_HEIGHT,
                       .column = column};
    column->count = 0;
    descend(&descent, crouching.root, (Gap){low - descent.feet_offset, high - descent.feet_offset, false});
    return descent.visits;
}

void column_intersect(GroundColumn *column, const GroundColumn *other)
{
    GroundColumn both;
    both.count = 0;
    for (int i = 0, k = 0; i < column->count && k < other->count;) {
        const Gap *a = &column->gaps[i], *b = &other->gaps[k];
        Gap gap = b->low > a->low + TOUCH_UNITS ? *b : *a;
        gap.high = lesser(a->high, b->high);
        if (gap.low <= gap.high)
            column_add(&both, gap);
        if (a->high < b->high)
            i++;
        else
            k++;
    }
    memcpy(column->gaps, both.gaps, (size_t)both.count * sizeof *both.gaps);
    column->count = both.count;
}
