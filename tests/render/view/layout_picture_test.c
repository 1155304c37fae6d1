#include "tests/support/screen.h"

#include <criterion/criterion.h>

static Skirmish *standoff(void)
{
    Skirmish *s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 180);
    skirmish_stand(s, s->cal, WHOLE_ROUND, CAR_PARK_EAST, 0);
    skirmish_stand(s, s->tia, WHOLE_ROUND, IN_BASEMENT, 0);
    return s;
}

Test(layout_picture, names_can_be_left_out_and_markers_enlarged)
{
    g_autoptr(Skirmish) s = standoff();
    Look look = screen_look();
    g_autoptr(Screen) usual = screen_new(s, &look, 5);
    look.hides_names = true;
    look.marker_size = 2;
    g_autoptr(Screen) bold = screen_new(s, &look, 5);
    const Rect map = screen_area(usual, AREA_MAP);
    cr_expect(screen_says(usual, map, "Cal"));
    cr_expect_not(screen_says(bold, map, "Cal"));
    cr_expect_float_eq(screen_find(bold, map, "6").height, 2 * screen_find(usual, map, "6").height, 3);
}

Test(layout_picture, the_orientation_says_what_points_up_in_every_view)
{
    /* Where Cal, who stands east of Tom, is drawn from him. */
    const Vec2 ways[] = {[UP_NORTH] = {1, 0}, [UP_EAST] = {0, -1}, [UP_SOUTH] = {-1, 0}, [UP_WEST] = {0, 1}};
    g_autoptr(Skirmish) s = standoff();
    for (ViewKind view = VIEW_FULL; view <= VIEW_ACTION; view++)
        for (Orientation up = UP_NORTH; up <= UP_WEST; up++) {
            Look look = screen_look();
            look.width = look.height = 500;
            look.hud = HUD_NONE;
            look.view = view;
            look.orientation = up;
            g_autoptr(Screen) p = screen_new(s, &look, 5);
            const Rect tom = screen_around(p, CAR_PARK_WEST, 3), cal = screen_around(p, CAR_PARK_EAST, 3);
            cr_expect_gt((float)(cal.x - tom.x) * ways[up].x + (float)(cal.y - tom.y) * ways[up].y, 20,
                         "view %d, up %d", view, up);
            cr_expect(screen_filled(p, cal, PAINT_CT), "view %d, up %d", view, up);
            if (view != VIEW_FLOORS)
                continue;
            const Rect inset = screen_inset(p, BASEMENT),
                       shown = rect_intersect(inset, screen_area(p, AREA_MAP));
            cr_expect(screen_filled(p, screen_around_in_inset(p, BASEMENT, IN_BASEMENT, 3), PAINT_T), "up %d",
                      up);
            cr_expect(shown.height >= inset.height - 1 && screen_says(p, screen_area(p, AREA_MAP), "Lower"),
                      "up %d", up);
        }
}
