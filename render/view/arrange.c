#include "render/view/arrange.h"

#define GAP 22.0
#define SMALLEST_INSET_WIDTH 130.0
/* Insets are drawn at these shares of the main picture's scale: the first at least, and up to the second. */
#define INSET_LEAST_SHARE 0.85
#define INSET_MOST_SHARE 1.5
/* Players know a map one way up, so it turns only for a clear gain. */
#define TURN_MIN_GAIN 1.08
#define LARGEST_SCALE 2.0
enum { ACROSS, DOWN, SEARCH_STEPS = 24 };

typedef struct {
    double at[2], size[2];
} Block;

typedef struct {
    Rect area;
    Box map;
    const CoveredPart *parts;
    size_t part_count;
    double unit;
    bool turned;
    int beside; /* the axis along which the insets follow the map */
    double scale, inset_share;
} Plan;

static Block block_of(const Plan *plan, Box box, double scale)
{
    const Vec3 size = vec3_sub(box.max, box.min);
    return (Block){
        .size = {scale * (plan->turned ? size.y : size.x), scale * (plan->turned ? size.x : size.y)}};
}

static Block inset_block(const Plan *plan, size_t index)
{
    Block block = block_of(plan, plan->parts[index].bounds, plan->scale * plan->inset_share);
    block.size[ACROSS] = fmax(block.size[ACROSS], SMALLEST_INSET_WIDTH * plan->unit);
    block.size[DOWN] += INSET_TITLE_HEIGHT * plan->unit;
    return block;
}

/* Lines blocks up on a shelf that starts at `start`, centred in `room`, and gives them one depth. */
static double place_shelf(const Plan *plan, Block *blocks, size_t count, double start, double room)
{
    const int along = plan->beside, across = !plan->beside;
    double depth = 0, length = -GAP * plan->unit;
    for (size_t i = 0; i < count; i++) {
        depth = fmax(depth, blocks[i].size[along]);
        length += blocks[i].size[across] + GAP * plan->unit;
    }
    double at = (room - length) / 2;
    for (size_t i = 0; i < count; i++) {
        blocks[i].at[along] = start;
        blocks[i].at[across] = at;
        blocks[i].size[along] = depth;
        at += blocks[i].size[across] + GAP * plan->unit;
    }
    return length > room ? INFINITY : start + depth;
}

/* Stretches the first and last inset of each shelf to the ends of the longest, so that their edges line up.
 */
static void square_off(const Plan *plan, Block *insets, size_t count)
{
    const int along = plan->beside, across = !plan->beside;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, insets[i].at[across]);
        high = fmax(high, insets[i].at[across] + insets[i].size[across]);
    }
    for (size_t i = 0; i < count; i++) {
        const bool first = i == 0 || insets[i - 1].at[along] != insets[i].at[along];
        const bool last = i + 1 == count || insets[i + 1].at[along] != insets[i].at[along];
        const double end = last ? high : insets[i].at[across] + insets[i].size[across];
        insets[i].at[across] = first ? low : insets[i].at[across];
        insets[i].size[across] = end - insets[i].at[across];
    }
}

/* Places the map, then the insets on as many shelves as they need. False if they do not fit. */
static bool place_blocks(const Plan *plan, Block *blocks)
{
    const double room[2] = {plan->area.width, plan->area.height}, gap = GAP * plan->unit;
    const int along = plan->beside, across = !plan->beside;
    const size_t count = 1 + plan->part_count;
    blocks[0] = block_of(plan, plan->map, plan->scale);
    for (size_t i = 1; i < count; i++)
        blocks[i] = inset_block(plan, i - 1);
    double end = place_shelf(plan, blocks, 1, 0, room[across]);
    for (size_t first = 1, next = 1; first < count; first = next) {
        double length = blocks[next++].size[across];
        while (next < count && length + gap + blocks[next].size[across] <= room[across])
            length += gap + blocks[next++].size[across];
        end = place_shelf(plan, blocks + first, next - first, end + gap, room[across]);
    }
    for (size_t i = 0; i < count; i++)
        blocks[i].at[along] += (room[along] - end) / 2;
    return end <= room[along];
}

/* Raises one figure of the plan as far as everything still fits. */
static void raise_to_fit(Plan *plan, double *figure, double least, double most)
{
    Block blocks[1 + INSETS_MAX];
    for (int step = 0; step < SEARCH_STEPS; step++) {
        *figure = (least + most) / 2;
        *(place_blocks(plan, blocks) ? &least : &most) = *figure;
    }
    *figure = least;
}

static Plan best_plan(Plan plan)
{
    Plan best = plan;
    double best_worth = 0;
    for (int choice = 0; choice < 4; choice++) {
        plan.turned = choice / 2;
        plan.beside = choice % 2;
        raise_to_fit(&plan, &plan.scale, 0, LARGEST_SCALE * plan.unit);
        const double worth = plan.scale / (plan.turned ? TURN_MIN_GAIN : 1);
        if (worth > best_worth * 1.001) {
            best = plan;
            best_worth = worth;
        }
    }
    raise_to_fit(&best, &best.inset_share, INSET_LEAST_SHARE, INSET_MOST_SHARE);
    return best;
}

static Pane pane_of(const Plan *plan, Block block, Box box, double scale, double title)
{
    const Rect rect = rect_of(plan->area.x + block.at[ACROSS], plan->area.y + block.at[DOWN] + title,
                              block.size[ACROSS], block.size[DOWN] - title);
    return pane_looking_at(rect, vec3_xy(box_centre(box)), scale, plan->turned ? 0 : 90);
}

Arrangement arrange_panes(Rect area, Box map, const LayerCover *cover, double unit)
{
    Plan plan = {.area = area, .map = map, .unit = unit, .inset_share = INSET_LEAST_SHARE};
    if (cover) {
        plan.parts = cover->covered;
        plan.part_count = MIN(cover->covered_count, INSETS_MAX);
    }
    Plan best = best_plan(plan);
    while (best.scale <= 0 && plan.part_count > 0) { /* a frame too small for them all */
        plan.part_count--;
        best = best_plan(plan);
    }
    Block blocks[1 + INSETS_MAX];
    place_blocks(&best, blocks);
    square_off(&best, blocks + 1, best.part_count);
    Arrangement result = {{.count = 1 + best.part_count, .cover = cover}, best.turned ? 0 : 90};
    result.panes.list[0] = pane_of(&best, blocks[0], map, best.scale, 0);
    for (size_t i = 0; i < best.part_count; i++) {
        Pane *inset = &result.panes.list[1 + i];
        *inset = pane_of(&best, blocks[1 + i], best.parts[i].bounds, best.scale * best.inset_share,
                         INSET_TITLE_HEIGHT * unit);
        inset->layer = best.parts[i].layer;
        inset->is_inset = true;
    }
    return result;
}
