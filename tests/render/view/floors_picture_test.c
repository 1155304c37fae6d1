/* Which panel and which floor show whom, in the floors and action views. */
#include "tests/support/kill_panels.h"
#include "tests/support/screen.h"

#include <criterion/criterion.h>

#define BESIDE_THE_RAMP ((Vec3){-700, 120, 0})

Test(floors_picture, nearly_every_kill_of_the_sample_is_in_one_panel)
{
    for (int run = 0; run < 4; run++) {
        const KillCount count =
            count_kills_in_one_panel(sample_replay(), run / 2 ? VIEW_ACTION : VIEW_FLOORS, run % 2);
        cr_expect_gt(count.kills, 30);
        cr_expect_geq(count.together, 0.95 * count.kills, "run %d: %d of %d", run, count.together,
                      count.kills);
    }
}

Test(floors_picture, one_on_the_ground_around_an_upper_floor_is_in_full_in_its_inset_too)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tia, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->tom, WHOLE_ROUND, BESIDE_THE_RAMP, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, ON_SITE_A, 180);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    cr_expect(screen_says(p, screen_inset(p, UPPER_FLOOR), "Tom"));
    cr_expect(screen_says(p, screen_inset(p, UPPER_FLOOR), "Cal"));
    cr_expect(screen_says(p, screen_around(p, BESIDE_THE_RAMP, 40), "Tom"));
}

Test(floors_picture, a_bomb_in_the_basement_is_not_drawn_on_the_floor_above)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 2, BOMB_PLANTED, s->tom, IN_BASEMENT);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    cr_expect_gt(screen_count(p, screen_around_in_inset(p, BASEMENT, IN_BASEMENT, 7), PAINT_BOMB), 30);
    cr_expect_eq(screen_count(p, screen_around(p, IN_BASEMENT, 7), PAINT_BOMB), 0);
}

static Screen *watching_a_defuse_below(Skirmish *s, Vec3 tom, double zoom)
{
    skirmish_stand(s, s->tom, WHOLE_ROUND, tom, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, IN_BASEMENT, 0);
    skirmish_set_bomb(s, 2, BOMB_DEFUSING, s->cal, IN_BASEMENT);
    Look look = screen_look();
    look.view = VIEW_ACTION;
    look.zoom = zoom;
    return screen_new(s, &look, 8);
}

Test(floors_picture, the_action_view_draws_those_on_shown_ground_in_full_and_no_hidden_letter)
{
    g_autoptr(Skirmish) s = skirmish_new();
    g_autoptr(Screen) p = watching_a_defuse_below(s, CAR_PARK_EAST, 1);
    cr_expect(screen_says(p, screen_area(p, AREA_CAPTION), "de_depot · Lower"));
    cr_expect_gt(screen_count(p, screen_around(p, CAR_PARK_EAST, 11), PAINT_WHITE), 20, "his ring is solid");
    cr_expect_not(screen_says(p, screen_area(p, AREA_MAP), "A"));
    cr_expect_not(screen_says(p, screen_area(p, AREA_MAP), "B"));
}

Test(floors_picture, the_action_view_holds_a_straggler_at_its_rim)
{
    const Vec3 far = {0, 1000, 0};
    g_autoptr(Skirmish) s = skirmish_new();
    g_autoptr(Screen) p = watching_a_defuse_below(s, far, 3);
    const Rect map = screen_area(p, AREA_MAP);
    cr_expect_not(rect_contains(map, rect_centre(screen_around(p, far, 1))));
    cr_expect_gt(screen_count(p, map, PAINT_T), 40);
    cr_expect_eq(screen_count(p, rect_inset(map, 30), PAINT_T), 0);
}
