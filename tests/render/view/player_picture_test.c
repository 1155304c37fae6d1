#include "tests/support/screen.h"

#include <criterion/criterion.h>

/* Open ground in the south of the map. */
#define WEST ((Vec3){-400, -984, 0})
#define EAST ((Vec3){100, -984, 0})

Test(player_picture, a_disc_has_its_sides_colour_and_its_number)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_walk(s, s->tom, (Span){0, 10}, CAR_PARK_WEST, CAR_PARK_EAST, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, WEST, 0);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect tom = screen_around(p, vec3_lerp(CAR_PARK_WEST, CAR_PARK_EAST, 0.5F), 5),
               cal = screen_around(p, WEST, 5);
    cr_expect(screen_filled(p, tom, PAINT_T));
    cr_expect(screen_filled(p, cal, PAINT_CT));
    cr_expect(screen_says(p, tom, "1"));
    cr_expect(screen_says(p, cal, "6"));
    cr_expect_eq(screen_count(p, screen_around(p, CAR_PARK_WEST, 10), PAINT_T), 0, "where he was");
}

Test(player_picture, the_ring_shows_health_and_is_never_full_if_that_is_unknown)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 90);
    skirmish_change(s, s->tom, 4)->health = 50;
    skirmish_change(s, s->tom, 6)->health = 20;
    skirmish_change(s, s->tom, 8)->health = HEALTH_UNKNOWN;
    g_autoptr(Screen) p = screen_new(s, NULL, 3);
    const Rect disc = screen_around(p, CAR_PARK_WEST, 11), left = column_of(disc, 0, 3);
    cr_expect_gt(screen_count(p, left, PAINT_WHITE), 3);
    screen_seek(p, 5);
    cr_expect_eq(screen_count(p, left, PAINT_WHITE), 0);
    cr_expect_gt(screen_count(p, disc, PAINT_WHITE), 3);
    screen_seek(p, 7);
    cr_expect_gt(screen_count(p, disc, PAINT_BOMB), 3);
    screen_seek(p, 9);
    cr_expect_eq(screen_count(p, disc, PAINT_WHITE), 0);
    cr_expect_gt(screen_count(p, disc, PAINT_FAINT), 3);
}

Test(player_picture, a_cone_opens_where_he_looks)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, CAR_PARK_EAST, -90);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect tom = screen_around(p, CAR_PARK_WEST, 3), cal = screen_around(p, CAR_PARK_EAST, 3);
    cr_expect(screen_filled(p, moved(tom, 22, 0), PAINT_T));
    cr_expect_eq(screen_count(p, moved(tom, -22, 0), PAINT_T), 0);
    cr_expect(screen_filled(p, moved(cal, 0, 22), PAINT_CT));
    cr_expect_eq(screen_count(p, moved(cal, 0, -22), PAINT_CT), 0);
}

Test(player_picture, a_wall_ends_the_cone_and_a_nose_still_shows_his_aim)
{
    const Vec3 at_wall = {-200, -1200, 0};
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, at_wall, -90);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect tom = screen_around(p, at_wall, 1);
    cr_expect_gt(screen_count(p, moved(tom, 0, 12), PAINT_T), 2);
    cr_expect_eq(screen_count(p, moved(tom, 0, 20), PAINT_T), 0);
}

Test(player_picture, a_trail_covers_the_last_seconds_of_his_way)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_walk(s, s->tom, (Span){2, 7}, WEST, EAST, 0);
    Look look = screen_look();
    look.trail_seconds = 3;
    g_autoptr(Screen) p = screen_new(s, &look, 7);
    cr_expect_gt(screen_count(p, screen_around(p, vec3_lerp(WEST, EAST, 0.75F), 3), PAINT_T), 6);
    cr_expect_eq(screen_count(p, screen_around(p, vec3_lerp(WEST, EAST, 0.2F), 3), PAINT_T), 0);
}

Test(player_picture, a_cross_without_a_name_marks_a_death)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->cal, (Span){0, 4}, CAR_PARK_WEST, 0);
    skirmish_kill(s, 4, s->tom, s->cal);
    g_autoptr(Screen) p = screen_new(s, NULL, 8);
    const Rect middle = screen_around(p, CAR_PARK_WEST, 0);
    for (int corner = 0; corner < 4; corner++)
        cr_expect(screen_filled(p, moved(middle, corner % 2 ? 3 : -3, corner / 2 ? 3 : -3), PAINT_CT));
    cr_expect_not(screen_filled(p, moved(middle, 5, 0), PAINT_CT));
    cr_expect_not(screen_says(p, screen_around(p, CAR_PARK_WEST, 60), "Cal"));
}

Test(player_picture, a_lost_player_is_a_question_mark_for_a_while)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->cal, (Span){0, 4}, CAR_PARK_WEST, 0);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect mark = screen_around(p, CAR_PARK_WEST, 10);
    cr_expect(screen_says_in(p, mark, "?", PAINT_CT));
    cr_expect_gt(screen_count(p, mark, PAINT_CT), 20, "its ring");
    screen_seek(p, 10);
    cr_expect_eq(screen_count(p, mark, PAINT_CT), 0);
}

Test(player_picture, a_name_stands_above_its_disc)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, WEST, 0);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    cr_expect(screen_says_in(p, moved(screen_around(p, CAR_PARK_WEST, 10), 0, -20), "Tom", PAINT_T));
    cr_expect(screen_says_in(p, moved(screen_around(p, WEST, 10), 0, -20), "Cal", PAINT_CT));
}

Test(player_picture, a_name_is_there_from_the_first_moment_and_while_it_makes_way)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, (Span){2.1, 30}, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->tia, (Span){5.1, 30}, vec3_add(CAR_PARK_WEST, (Vec3){0, 80, 0}), 0);
    skirmish_finish(s, SIDE_T); /* which cannot plan ahead */
    g_autoptr(Screen) p = screen_new(s, NULL, 2.15);
    const Rect near = screen_around(p, CAR_PARK_WEST, 50);
    cr_expect(screen_says(p, near, "Tom"));
    const int above = screen_find(p, near, "Tom").y;
    screen_seek(p, 5.25);
    cr_expect_eq(screen_find(p, near, "Tom").y, above);
    screen_seek(p, 7);
    cr_expect_gt(screen_find(p, near, "Tom").y, above + 10);
}

Test(player_picture, names_in_a_crowd_do_not_overlap_and_far_ones_get_a_leader)
{
    static const char *const NAMES[] = {"Anna", "Bert", "Cora", "Dave", "Elsa"};
    const Vec3 spot = {-1000, 800, 0};
    g_autoptr(Skirmish) s = skirmish_new();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const PersonId person = skirmish_join(s, NAMES[i], SIDE_CT);
        skirmish_change(s, person, 0)->health = 1;
        skirmish_stand(s, person, WHOLE_ROUND, spot, 180);
    }
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect crowd = screen_around(p, spot, 70);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const Rect name = screen_find(p, crowd, NAMES[i]);
        cr_expect_gt(name.width, 0, "%s", NAMES[i]);
        for (size_t j = 0; j < i; j++)
            cr_expect_leq(rect_intersect(name, screen_find(p, crowd, NAMES[j])).height, 3);
    }
    cr_expect_gt(screen_count(p, screen_around(p, spot, 25), PAINT_LIGHT), 0);
}

Test(player_picture, badges_mark_the_bomb_carrier_the_vip_and_the_defuser)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, WEST, 180);
    skirmish_stand(s, s->cal, WHOLE_ROUND, CAR_PARK_WEST, 180);
    skirmish_change(s, s->tom, 4)->has_bomb = true;
    skirmish_change(s, s->cal, 4)->is_vip = true;
    skirmish_set_bomb(s, 6, BOMB_DEFUSING, s->cal, EAST);
    skirmish_finish_with_vip(s);
    g_autoptr(Screen) p = screen_new(s, NULL, 3);
    const Rect tom = moved(screen_around(p, WEST, 6), 8, 8),
               cal = moved(screen_around(p, CAR_PARK_WEST, 6), 8, 8);
    const int ring = screen_count(p, cal, PAINT_WHITE);
    cr_expect_eq(screen_count(p, tom, PAINT_BOMB) + screen_count(p, cal, PAINT_BOMB), 0);
    screen_seek(p, 5);
    cr_expect_gt(screen_count(p, tom, PAINT_BOMB), 30);
    cr_expect_lt(screen_count(p, rect_inset(tom, 3), PAINT_BOMB), 45, "the icon on it");
    cr_expect_gt(screen_count(p, cal, PAINT_BOMB), 30);
    screen_seek(p, 7);
    cr_expect_gt(screen_count(p, cal, PAINT_WHITE), ring + 20);
}

/* Tom is the only one who is anywhere at first, so he is followed. */
static Screen *following_tom(Skirmish *s, ViewKind view, Vec3 cal)
{
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 90);
    skirmish_stand(s, s->cal, (Span){1, 30}, cal, 0);
    Look look = screen_look();
    look.view = view;
    look.marks_followed = true;
    look.zoom = 2;
    return screen_new(s, &look, 5);
}

Test(player_picture, the_followed_player_is_ringed_named_and_outlined)
{
    g_autoptr(Skirmish) s = skirmish_new();
    g_autoptr(Screen) p = following_tom(s, VIEW_FULL, CAR_PARK_EAST);
    cr_expect_gt(screen_count(p, moved(screen_around(p, CAR_PARK_WEST, 1), -10, 10), PAINT_WHITE), 0);
    cr_expect_eq(screen_count(p, moved(screen_around(p, CAR_PARK_EAST, 1), -10, 10), PAINT_WHITE), 0);
    cr_expect(screen_says(p, screen_area(p, AREA_CAPTION), "Following Tom"));
    cr_expect_gt(screen_count(p, row_of(screen_card(p, 0, 0), 0, 10), PAINT_WHITE), 50);
    cr_expect_eq(screen_count(p, row_of(screen_card(p, 0, 1), 0, 10), PAINT_WHITE), 0);
}

Test(player_picture, an_arrow_points_to_the_floor_of_one_who_is_not_on_the_shown_one)
{
    g_autoptr(Skirmish) s = skirmish_new();
    g_autoptr(Screen) p = following_tom(s, VIEW_FULL, IN_BASEMENT);
    const Rect corner = screen_around(p, IN_BASEMENT, 3);
    cr_expect_gt(screen_count(p, moved(corner, -11, 11), PAINT_LIGHT), 2, "down");
    cr_expect_eq(screen_count(p, moved(corner, -11, -11), PAINT_LIGHT), 0, "up");
}

Test(player_picture, a_cross_the_bomb_and_a_smoke_on_another_floor_have_the_arrow_too)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 2, BOMB_DROPPED, s->tia, IN_BASEMENT);
    skirmish_set_bomb(s, 6, BOMB_ABSENT, NOBODY, (Vec3){0});
    APPEND(s->timeline->smokes, s->timeline->smoke_count, (Smoke){{7, 14}, s->tia, IN_BASEMENT});
    skirmish_stand(s, s->tia, (Span){15, 16}, IN_BASEMENT, 0);
    skirmish_kill(s, 16, s->cal, s->tia);
    g_autoptr(Screen) p = following_tom(s, VIEW_FULL, EAST);
    const Rect corner = screen_around(p, IN_BASEMENT, 3);
    cr_expect_gt(screen_count(p, moved(corner, -9, 9), PAINT_LIGHT), 2, "the bomb");
    screen_seek(p, 10);
    cr_expect_gt(screen_count(p, moved(rect_inset(corner, -5), -26, 26), PAINT_LIGHT), 2, "the smoke");
    screen_seek(p, 20);
    cr_expect_gt(screen_count(p, moved(corner, -7, 7), PAINT_LIGHT), 2, "the cross");
}

/* The one test that does not ask the renderer where a spot lies. */
Test(player_picture, the_follow_view_is_round_has_him_in_the_middle_and_holds_the_far_at_its_rim)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tia, (Span){1, 30}, vec3_add(CAR_PARK_WEST, (Vec3){0, 1300, 0}), 0);
    g_autoptr(Screen) p = following_tom(s, VIEW_FOLLOW, vec3_add(CAR_PARK_WEST, (Vec3){1200, 0, 0}));
    const Rect map = screen_area(p, AREA_MAP);
    const Rect middle = rect_of(rect_centre(map).x - 4, rect_centre(map).y - 4, 8, 8);
    const int radius = MIN(map.width, map.height) / 2;
    cr_expect(screen_filled(p, middle, PAINT_T));
    cr_expect(screen_filled(p, moved(middle, radius - 15, 0), PAINT_CT), "east is right");
    cr_expect(screen_filled(p, moved(middle, 0, 15 - radius), PAINT_T), "north is up");
    cr_expect_gt(screen_count(p, moved(middle, -radius, 0), PAINT_LINE), 4, "the rim");
    cr_expect(screen_filled(p, moved(middle, 10 - radius, 10 - radius), PAINT_BACKGROUND));
}

Test(player_picture, one_who_is_under_a_floor_is_shown_and_named_in_its_inset)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, IN_BASEMENT, 0);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect inset = screen_inset(p, BASEMENT);
    cr_expect(screen_filled(p, screen_around_in_inset(p, BASEMENT, IN_BASEMENT, 5), PAINT_CT));
    cr_expect(screen_says(p, inset, "Cal"));
    cr_expect(screen_filled(p, screen_around(p, IN_BASEMENT, 3), PAINT_CT), "his echo");
    cr_expect_not(screen_says(p, screen_around(p, IN_BASEMENT, 50), "Cal"));
    cr_expect(screen_says(p, (Rect){inset.x, inset.y - 24, inset.width, 24}, "Lower"));
    cr_expect_gt(screen_count(p, row_of(inset, 0, 20), PAINT_LINE), inset.width / 2, "its edge");
}
