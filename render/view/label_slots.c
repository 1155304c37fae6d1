#include "render/view/label_slots.h"

#define HALF_HEIGHT 10.5F
#define MARKER_REACH 16.0F
#define GAP 7.0F

/* Costs, in square marker units of overlap. A name moves only for a clear gain, and hides before it would
 * make another unreadable. */
#define MOVE_COST 150.0F
#define HIDE_COST 620.0F
#define MARKER_OVERLAP_WEIGHT 0.7F
#define OUTSIDE_WEIGHT 3.0F

static const struct {
    float side, rows, cost;
} SLOTS[] = {{0, -1.4F, 0}, {0, 1.4F, 15}, {1, 0, 25},      {-1, 0, 30},    {1, -1, 90},  {1, 1, 95},
             {-1, -1, 100}, {-1, 1, 105},  {0, -2.4F, 170}, {0, 2.4F, 175}, {1, -2, 190}, {1, 2, 195},
             {-1, -2, 200}, {-1, 2, 205},  {0, -3.4F, 300}, {0, 3.4F, 305}};
enum { NEAR_SLOTS = 4 };

Vec2 label_offset(int slot, float width, float unit)
{
    const float away = (MARKER_REACH + GAP + (slot < NEAR_SLOTS ? 0 : GAP)) * unit;
    return (Vec2){SLOTS[slot].side * (width / 2 + away), SLOTS[slot].rows * 2 * HALF_HEIGHT * unit};
}

bool label_needs_leader(int slot)
{
    return slot >= NEAR_SLOTS;
}

typedef struct {
    Vec2 middle, half;
} Area;

static float overlap(Area a, Area b)
{
    const float across = lesser(a.middle.x + a.half.x, b.middle.x + b.half.x) -
                         greater(a.middle.x - a.half.x, b.middle.x - b.half.x);
    const float down = lesser(a.middle.y + a.half.y, b.middle.y + b.half.y) -
                       greater(a.middle.y - a.half.y, b.middle.y - b.half.y);
    return greater(across, 0) * greater(down, 0);
}

static Area area_of(Rect rect)
{
    return (Area){rect_centre(rect), {(float)rect.width / 2, (float)rect.height / 2}};
}

static Area name_area(const Label *label, int slot, bool ahead, float unit)
{
    const Vec2 at = ahead ? label->ahead : label->at, offset = label_offset(slot, label->width, unit);
    return (Area){{at.x + offset.x, at.y + offset.y}, {label->width / 2 + 2 * unit, HALF_HEIGHT * unit}};
}

static float clash(const Label *labels, size_t count, size_t index, int slot, bool ahead, float unit)
{
    const Area name = name_area(&labels[index], slot, ahead, unit);
    float area = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == index)
            continue;
        const Area marker = {ahead ? labels[i].ahead : labels[i].at,
                             {MARKER_REACH * unit, MARKER_REACH * unit}};
        area += MARKER_OVERLAP_WEIGHT * overlap(name, marker);
        if (labels[i].slot >= 0)
            area += 2 * overlap(name, name_area(&labels[i], labels[i].slot, ahead, unit));
    }
    return area;
}

static float slot_cost(const Label *labels, size_t count, size_t index, int slot, const NameRoom *room,
                       float unit)
{
    const Area name = name_area(&labels[index], slot, false, unit);
    float outside = 4 * name.half.x * name.half.y - overlap(name, area_of(room->bounds));
    for (size_t i = 0; i < room->kept_count; i++)
        outside += overlap(name, area_of(room->kept_clear[i]));
    const float clashes =
        (clash(labels, count, index, slot, false, unit) + clash(labels, count, index, slot, true, unit)) / 2;
    return SLOTS[slot].cost + (clashes + OUTSIDE_WEIGHT * outside) / (unit * unit);
}

static int best_slot(const Label *labels, size_t count, size_t index, const NameRoom *room, float unit)
{
    const int had = labels[index].slot;
    const float move = had == SLOT_NEW ? 0 : MOVE_COST;
    int best = had == SLOT_NEW ? SLOT_HIDDEN : had;
    float least = best == SLOT_HIDDEN ? HIDE_COST : slot_cost(labels, count, index, had, room, unit);
    if (HIDE_COST + move < least) {
        best = SLOT_HIDDEN;
        least = HIDE_COST + move;
    }
    for (int slot = 0; slot < (int)G_N_ELEMENTS(SLOTS) && SLOTS[slot].cost + move < least; slot++) {
        const float cost = slot_cost(labels, count, index, slot, room, unit) + move;
        if (cost < least) {
            best = slot;
            least = cost;
        }
    }
    return best;
}

void labels_choose_slots(Label *labels, size_t count, const NameRoom *room, float unit)
{
    for (size_t i = 0; i < count; i++)
        labels[i].slot = best_slot(labels, count, i, room, unit);
}
