#include "render/view/arrange.h"

#include <criterion/criterion.h>

static const Rect WIDE = {0, 0, 1600, 900};

Test(arrange, a_tall_map_turns_to_fill_a_wide_frame)
{
    const Arrangement tall = arrange_panes(WIDE, (Box){{0, 0, 0}, {2000, 4000, 0}}, NULL, 1);
    cr_assert_eq(tall.up_degrees, 0);
    cr_assert_float_eq(tall.panes.list[0].scale, 0.4, 0.001);
}

Test(arrange, a_nearly_square_map_keeps_north_up)
{
    const Arrangement square = arrange_panes(WIDE, (Box){{0, 0, 0}, {3000, 3100, 0}}, NULL, 1);
    const Pane *pane = &square.panes.list[0];
    cr_assert_lt(pane_point(pane, (Vec2){0, 3100}).y, pane_point(pane, (Vec2){0, 0}).y);
    cr_assert_gt(pane_point(pane, (Vec2){3000, 0}).x, pane_point(pane, (Vec2){0, 0}).x);
}

static Box random_box(GRand *random, double most)
{
    return (Box){
        {0, 0, 0},
        {(float)g_rand_double_range(random, 300, most), (float)g_rand_double_range(random, 300, most), 0}};
}

Test(arrange, insets_never_overlap_and_show_all_of_their_part)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int run = 0; run < 100; run++) {
        CoveredPart parts[INSETS_MAX];
        const LayerCover cover = {.covered = parts,
                                  .covered_count = (size_t)g_rand_int_range(random, 1, INSETS_MAX + 1)};
        for (size_t i = 0; i < cover.covered_count; i++)
            parts[i] = (CoveredPart){.layer = (int)i, .bounds = random_box(random, 3000)};
        const Rect area = {10, 10, g_rand_int_range(random, 900, 1900), g_rand_int_range(random, 800, 1700)};
        const Panes panes = arrange_panes(area, random_box(random, 7000), &cover, 1).panes;
        cr_assert_eq(panes.count, 1 + cover.covered_count);
        for (size_t i = 1; i < panes.count; i++) {
            const Pane *inset = &panes.list[i];
            cr_assert(rect_contains(rect_inset(inset->rect, -2),
                                    pane_point(inset, vec3_xy(parts[i - 1].bounds.max))));
            cr_assert_eq(rect_intersect(inset->rect, rect_inset(area, -1)).height, inset->rect.height);
            for (size_t j = 0; j < i; j++)
                cr_assert_eq(rect_intersect(inset->rect, panes.list[j].rect).width, 0);
        }
    }
}

Test(pane, another_floor_is_faint_with_an_arrow_that_points_the_way)
{
    Panes panes = {.list = {pane_looking_at(WIDE, (Vec2){0, 0}, 1, 217)}, .count = 1};
    panes.list[0].layer = 1;
    for (int layer = 0; layer <= 2; layer++) {
        Placement placement;
        cr_assert(pane_place(&panes, &panes.list[0], (Spot){{0, 0, 0}, layer}, &placement));
        cr_assert_eq(placement.arrow, layer - 1);
        cr_assert_eq(placement.opacity, layer == 1 ? 1 : 0.4);
    }
}

Test(pane, what_is_off_a_round_radar_is_held_at_its_rim_in_the_same_direction)
{
    Pane pane = pane_looking_at((Rect){0, 0, 200, 200}, (Vec2){0, 0}, 1, 90);
    pane.is_round = pane.holds_at_rim = true;
    Placement placement = {.at = {400, 500}};
    pane_hold_at_rim(&pane, 10, &placement);
    cr_assert(placement.at_rim);
    cr_assert_lt(vec2_distance(placement.at, (Vec2){100 + 54, 100 + 72}), 0.01);
}
