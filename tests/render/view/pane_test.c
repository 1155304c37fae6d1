#include "render/view/pane.h"

#include <criterion/criterion.h>

static const Rect WIDE = {0, 0, 1600, 900};

Test(pane, its_pieces_fill_it_and_put_the_ground_where_the_markers_are)
{
    for (int up = 0; up <= 90; up += 90) {
        Pane pane = pane_looking_at(WIDE, (Vec2){100, 50}, 0.37, up);
        pane.squeeze = (Squeeze){{{-500, -300, 0}, {700, 400, 0}}, {0.55F, 0.3F}};
        PanePiece pieces[PANE_MAX_PIECES];
        cr_assert_eq(pane_pieces(&pane, pieces), PANE_MAX_PIECES);
        int pixels = 0;
        for (const PanePiece *piece = pieces; piece < pieces + PANE_MAX_PIECES; piece++) {
            pixels += piece->rect.width * piece->rect.height;
            cairo_matrix_t to_world = piece->to_screen;
            cairo_matrix_invert(&to_world);
            double x = rect_centre(piece->rect).x, y = rect_centre(piece->rect).y;
            cairo_matrix_transform_point(&to_world, &x, &y);
            cr_expect_lt(
                vec2_distance(pane_point(&pane, (Vec2){(float)x, (float)y}), rect_centre(piece->rect)), 0.01);
        }
        cr_expect_eq(pixels, WIDE.width * WIDE.height);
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
