#include "render/view/arrange.h"

#include <criterion/criterion.h>

static const Rect WIDE = {0, 0, 1600, 900};

static Arrangement arrange_box(Box map)
{
    return arrange_panes(WIDE, &(ArrangeSubject){.map = footprint_of_box(map)}, 1);
}

Test(arrange, a_tall_map_turns_to_fill_a_wide_frame)
{
    const Arrangement tall = arrange_box((Box){{0, 0, 0}, {2000, 4000, 0}});
    cr_assert_eq(tall.panes.list[0].up_degrees, 0);
    cr_assert_float_eq(tall.panes.list[0].scale, 0.4, 0.001);
}

Test(arrange, a_nearly_square_map_keeps_north_up)
{
    const Arrangement square = arrange_box((Box){{0, 0, 0}, {3000, 3100, 0}});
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

static Footprint footprint_of_two(Box core, Box arm)
{
    Footprint map = {box_union(core, arm), core, g_array_new(FALSE, FALSE, sizeof(Box))};
    g_array_append_val(map.ground, core);
    g_array_append_val(map.ground, arm);
    return map;
}

static void expect_clear_of_the_rest(const Panes *panes, size_t inset, const Footprint *map)
{
    const Rect rect = panes->list[inset].rect;
    for (guint i = 0; i < map->ground->len; i++)
        cr_assert_eq(
            rect_intersect(rect, pane_rect_of(&panes->list[0], g_array_index(map->ground, Box, i))).width, 0);
    for (size_t other = 1; other < inset; other++)
        cr_assert_eq(rect_intersect(rect, panes->list[other].rect).width, 0);
}

Test(arrange, insets_cover_neither_ground_nor_each_other_and_show_all_of_their_group)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int run = 0; run < 100; run++) {
        g_auto(Footprint) map = footprint_of_two(random_box(random, 7000), random_box(random, 7000));
        ArrangeSubject subject = {map, .inset_count = (size_t)g_rand_int_range(random, 1, INSETS_MAX + 1)};
        LayerGroup groups[INSETS_MAX];
        for (size_t i = 0; i < subject.inset_count; i++) {
            groups[i] = (LayerGroup){.layer = (int)i, .bounds = random_box(random, 3000)};
            subject.insets[i] = (Inset){&groups[i], g_rand_double_range(random, 0.6, 1)};
        }
        const Rect area = {10, 10, g_rand_int_range(random, 900, 1900), g_rand_int_range(random, 800, 1700)};
        const Panes panes = arrange_panes(area, &subject, 1).panes;
        cr_assert_eq(panes.count, 1 + subject.inset_count);
        for (size_t i = 1; i < panes.count; i++) {
            const Pane *inset = &panes.list[i];
            const Box bounds = groups[inset->layer].bounds;
            cr_assert(rect_contains(rect_inset(inset->rect, -2), pane_point(inset, vec3_xy(bounds.min))));
            cr_assert(rect_contains(rect_inset(inset->rect, -2), pane_point(inset, vec3_xy(bounds.max))));
            const Rect inside = rect_intersect(inset->rect, rect_inset(area, -1));
            cr_assert(inside.width == inset->rect.width && inside.height == inset->rect.height);
            expect_clear_of_the_rest(&panes, i, &map);
        }
    }
}

Test(arrange, an_inset_in_an_empty_corner_costs_the_map_nothing)
{
    g_auto(Footprint) map =
        footprint_of_two((Box){{0, 0, 0}, {3200, 800, 0}}, (Box){{0, 0, 0}, {1500, 1800, 0}});
    map.core = map.bounds;
    const LayerGroup cellar = {.bounds = {{0, 0, 0}, {1000, 800, 0}}};
    const Panes panes =
        arrange_panes(WIDE, &(ArrangeSubject){map, {{&cellar, 1}}, .inset_count = 1}, 1).panes;
    cr_expect_float_eq(panes.list[0].scale, 0.5, 0.001);
    expect_clear_of_the_rest(&panes, 1, &map);
}

static Pane pane_with_corridor(float length)
{
    g_auto(Footprint) map =
        footprint_of_two((Box){{0, 0, 0}, {2400, 1800, 0}}, (Box){{-length, 800, 0}, {0, 1000, 0}});
    return arrange_panes(WIDE, &(ArrangeSubject){.map = map}, 1).panes.list[0];
}

Test(arrange, a_long_corridor_gives_way_and_a_short_one_keeps_its_length)
{
    const Pane far = pane_with_corridor(2400), near = pane_with_corridor(900);
    cr_expect_gt(far.scale, 1.3 * WIDE.width / 4800);
    cr_expect(rect_contains(WIDE, pane_point(&far, (Vec2){-2390, 900})));
    cr_expect_float_eq(pane_point(&far, (Vec2){2400, 0}).x - pane_point(&far, (Vec2){0, 0}).x,
                       2400 * far.scale, 0.1);
    cr_expect_eq(near.squeeze.share.x, 0);
}
