#include "analysis/scene/layer_groups.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

static LayerGroups *groups_after(const Stage *stage, Spot spot, int seconds)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    for (int second = 0; second < seconds; second++)
        g_array_append_val(spots, spot);
    return layer_groups_new(stage, spots);
}

Test(layer_groups, from_the_map_alone_the_depot_has_its_ground_floor_and_two_insets)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(LayerGroups) groups = groups_after(stage, (Spot){0}, 0);
    cr_assert_eq(groups->count, 3);
    cr_expect_eq(groups->list[0].layer, GROUND_FLOOR);
    const LayerGroup *upper = layer_group_of(groups, UPPER_FLOOR), *lower = layer_group_of(groups, BASEMENT);
    cr_expect(upper->has_inset && upper->has_site && lower->has_inset && !lower->has_site);
    cr_expect(box_contains_xy(upper->bounds, vec3_xy(ON_SITE_A)));
    cr_expect_not(box_contains_xy(upper->bounds, (Vec2){-1168, -984}));
}

Test(layer_groups, a_cutaway_shows_its_own_group_and_others_where_it_leaves_room)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(LayerGroups) groups = groups_after(stage, (Spot){0}, 0);
    const Spot a = {ON_SITE_A, UPPER_FLOOR}, b = {ON_SITE_B, GROUND_FLOOR},
               yard = {{-1168, -984, 0}, GROUND_FLOOR};
    const LayerGroup *upper = layer_group_of(groups, UPPER_FLOOR), *lower = layer_group_of(groups, BASEMENT);
    cr_expect_eq(cutaway_view(&groups->list[0].among_all, a), GROUND_HIDDEN_ABOVE);
    cr_expect_eq(cutaway_view(&upper->among_lower, a), GROUND_SHOWN);
    cr_expect_eq(cutaway_view(&upper->among_lower, b), GROUND_HIDDEN_BELOW);
    cr_expect_eq(cutaway_view(&upper->among_lower, yard), GROUND_SHOWN);
    cr_expect_eq(cutaway_view(&lower->among_all, yard), GROUND_SHOWN);
    cr_expect_eq(cutaway_view(&lower->among_lower, yard), GROUND_HIDDEN_ABOVE);
}

/* Without sites, so that only use decides. */
static Stage *depot_without_goals(Stage *stage, Stage *copy)
{
    *copy = (Stage){.map = stage->map, .layers = layers_new(stage->map->bsp, NULL, NULL)};
    return copy;
}

Test(layer_groups, a_floor_that_hardly_anyone_visits_is_a_roof_and_hides_nothing)
{
    g_autoptr(Stage) stage = depot_stage();
    Stage plain;
    const Spot ground = {ON_SITE_B, GROUND_FLOOR};
    g_autoptr(LayerGroups) groups = groups_after(depot_without_goals(stage, &plain), ground, 5000);
    cr_expect_eq(cutaway_view(&groups->list[0].among_all, ground), GROUND_SHOWN);
    cr_expect_eq(cutaway_view(&groups->list[0].among_all, (Spot){ON_SITE_A, UPPER_FLOOR}), GROUND_ON_ROOF);
    layers_free(plain.layers);
}

Test(layer_groups, a_floor_that_hides_little_play_shares_a_picture_with_the_one_under_it)
{
    g_autoptr(Stage) stage = depot_stage();
    Stage plain;
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    const Spot stands[] = {
        {{-1168, -984, 0}, GROUND_FLOOR}, {CAR_PARK_WEST, GROUND_FLOOR}, {ON_SITE_A, UPPER_FLOOR}};
    for (int second = 0; second < 2000; second++)
        g_array_append_vals(spots, stands, G_N_ELEMENTS(stands));
    g_autoptr(LayerGroups) merged = layer_groups_new(depot_without_goals(stage, &plain), spots);
    cr_expect_eq(merged->group_of[UPPER_FLOOR], merged->group_of[GROUND_FLOOR]);
    cr_expect_eq(cutaway_view(&merged->list[0].among_all, (Spot){ON_SITE_B, GROUND_FLOOR}),
                 GROUND_UNDER_GALLERY);
    layers_free(plain.layers);
    g_autoptr(LayerGroups) apart = layer_groups_new(stage, spots);
    cr_expect_neq(apart->group_of[UPPER_FLOOR], apart->group_of[GROUND_FLOOR], "but never over a site");
}
