#include "tests/support/screen.h"

#include <criterion/criterion.h>

static Rect site_around(const Screen *p, const Zone *zone, int reach)
{
    return screen_around(p, box_centre(zone->bounds), reach);
}

static Zone *zone_at(const Skirmish *s, Vec3 spot)
{
    Stage *stage = s->replay.stages[0];
    return &stage->zones[stage_site_near(stage, spot) - stage->zones];
}

static Skirmish *one_outside(void)
{
    Skirmish *s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_EAST, 0);
    skirmish_finish(s, SIDE_NONE);
    return s;
}

Test(map_picture, the_map_is_drawn_where_there_is_floor_and_the_background_elsewhere)
{
    g_autoptr(Skirmish) s = skirmish_new();
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    cr_expect_eq(screen_count(p, screen_around(p, CAR_PARK_WEST, 5), PAINT_BACKGROUND), 0);
    cr_expect(screen_filled(p, screen_around(p, (Vec3){-1350, 1150, 0}, 5), PAINT_BACKGROUND));
    cr_expect(screen_filled(p, (Rect){0, 0, 8, 8}, PAINT_BACKGROUND));
}

Test(map_picture, each_site_has_its_letter_and_outline_on_its_own_floor_though_nobody_goes_there)
{
    g_autoptr(Skirmish) s = one_outside();
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Zone *a = zone_at(s, ON_SITE_A), *b = zone_at(s, ON_SITE_B);
    cr_expect(screen_says_in(p, site_around(p, b, 8), "B", PAINT_BOMB));
    cr_expect(
        screen_says_in(p, screen_around_in_inset(p, UPPER_FLOOR, box_centre(a->bounds), 8), "A", PAINT_BOMB));
    cr_expect_not(screen_says(p, site_around(p, a, 30), "A"));
    cr_expect_gt(screen_count(p, screen_around(p, b->bounds.min, 4), PAINT_BOMB), 2);
}

Test(map_picture, a_site_without_a_letter_has_an_icon_and_a_rescue_zone_an_r)
{
    g_autoptr(Skirmish) s = one_outside();
    Zone *zone = zone_at(s, ON_SITE_B);
    zone->letter = 0;
    g_autoptr(Screen) site = screen_new(s, NULL, 5);
    cr_expect_gt(screen_count(site, site_around(site, zone, 8), PAINT_BOMB), 30);
    zone->kind = ZONE_RESCUE;
    g_autoptr(Screen) rescue = screen_new(s, NULL, 5);
    cr_expect(screen_says_in(rescue, site_around(rescue, zone, 8), "R", PAINT_HOSTAGE));
}

Test(map_picture, a_hostage_is_a_token_while_he_lives)
{
    g_autoptr(Skirmish) s = skirmish_new();
    Hostage hostage = {{0, 6}, {0}};
    track_add(&hostage.track, (Pose){.time = 0, .origin = CAR_PARK_WEST});
    track_add(&hostage.track, (Pose){.time = 6, .origin = CAR_PARK_WEST});
    APPEND(s->timeline->hostages, s->timeline->hostage_count, hostage);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    cr_expect(screen_filled(p, screen_around(p, CAR_PARK_WEST, 6), PAINT_HOSTAGE));
    screen_seek(p, 7);
    cr_expect_eq(screen_count(p, screen_around(p, CAR_PARK_WEST, 6), PAINT_HOSTAGE), 0);
}

Test(map_picture, the_bomb_looks_different_when_dropped_planted_and_defused)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 2, BOMB_DROPPED, s->tom, CAR_PARK_WEST);
    skirmish_set_bomb(s, 4, BOMB_PLANTED, s->tom, CAR_PARK_WEST);
    skirmish_set_bomb(s, 6, BOMB_DEFUSED, s->cal, CAR_PARK_WEST);
    g_autoptr(Screen) p = screen_new(s, NULL, 3);
    const Rect token = screen_around(p, CAR_PARK_WEST, 7);
    cr_expect_gt(screen_count(p, rect_inset(token, 2), PAINT_BOMB), 30, "its icon");
    cr_expect_not(screen_filled(p, column_of(token, 0, 15), PAINT_BOMB));
    screen_seek(p, 5);
    cr_expect(screen_filled(p, column_of(token, 0, 15), PAINT_BOMB));
    screen_seek(p, 7);
    cr_expect(screen_filled(p, token, PAINT_CT));
}

Test(map_picture, dials_around_the_bomb_show_the_fuse_and_the_defuse)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 4, BOMB_PLANTED, s->tom, CAR_PARK_WEST);
    skirmish_set_bomb(s, 20, BOMB_DEFUSING, s->cal, CAR_PARK_WEST);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect dot = screen_around(p, CAR_PARK_WEST, 1);
    cr_expect(screen_filled(p, moved(dot, -15, 0), PAINT_BOMB));
    screen_seek(p, 25); /* two fifths of the fuse are left, and half of the defuse */
    cr_expect(screen_filled(p, moved(dot, 15, 0), PAINT_BOMB));
    cr_expect_eq(screen_count(p, moved(dot, -15, 0), PAINT_BOMB), 0);
    cr_expect(screen_filled(p, moved(dot, 19, 0), PAINT_CT));
    cr_expect_eq(screen_count(p, moved(dot, -19, 0), PAINT_CT), 0);
}

Test(map_picture, the_bombs_blast_spreads_far_and_passes)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 10, BOMB_EXPLODED, s->tom, CAR_PARK_WEST);
    timeline_add_event(s->timeline, 10, EVENT_BOMB_EXPLODED, NOBODY, NOBODY);
    g_autoptr(Screen) p = screen_new(s, NULL, 10.4);
    const Rect far = screen_around(p, vec3_add(CAR_PARK_WEST, (Vec3){400, 0, 0}), 4);
    cr_expect(screen_filled(p, far, PAINT_FIRE));
    screen_seek(p, 12);
    cr_expect_eq(screen_count(p, far, PAINT_FIRE), 0);
}

Test(map_picture, a_smoke_is_a_cloud_edged_in_its_throwers_colour)
{
    g_autoptr(Skirmish) s = skirmish_new();
    APPEND(s->timeline->smokes, s->timeline->smoke_count, (Smoke){{3, 20}, s->cal, CAR_PARK_WEST});
    g_autoptr(Screen) p = screen_new(s, NULL, 10);
    cr_expect(screen_filled(p, screen_around(p, CAR_PARK_WEST, 20), PAINT_SMOKE));
    cr_expect_gt(screen_count(p, screen_around(p, CAR_PARK_WEST, 45), PAINT_CT), 40);
    screen_seek(p, 21);
    cr_expect_eq(screen_count(p, screen_area(p, AREA_MAP), PAINT_SMOKE), 0);
}

Test(map_picture, a_grenade_flies_at_the_head_of_a_dotted_path)
{
    g_autoptr(Skirmish) s = skirmish_new();
    Grenade grenade = {{4, 6}, WEAPON_HEGRENADE, s->tom, {0}};
    track_add(&grenade.path, (Pose){.time = 4, .origin = CAR_PARK_WEST});
    track_add(&grenade.path, (Pose){.time = 6, .origin = CAR_PARK_EAST});
    APPEND(s->timeline->grenades, s->timeline->grenade_count, grenade);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect head = screen_around(p, vec3_lerp(CAR_PARK_WEST, CAR_PARK_EAST, 0.5F), 5);
    cr_expect_gt(screen_count(p, head, PAINT_T), 25);
    cr_expect_gt(screen_count(p, moved(head, -20, 0), PAINT_T), 3);
    cr_expect_eq(screen_count(p, moved(head, 20, 0), PAINT_T), 0);
}

Test(map_picture, an_he_bursts_in_fire_and_a_flash_in_white)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_detonate(s, 4, EVENT_HE_DETONATE, s->tom, CAR_PARK_WEST);
    skirmish_detonate(s, 6, EVENT_FLASH_DETONATE, s->tom, CAR_PARK_WEST);
    g_autoptr(Screen) p = screen_new(s, NULL, 4.05);
    const Rect burst = screen_around(p, CAR_PARK_WEST, 16);
    cr_expect(screen_filled(p, burst, PAINT_FIRE));
    screen_seek(p, 5);
    cr_expect_eq(screen_count(p, burst, PAINT_FIRE) + screen_count(p, burst, PAINT_WHITE), 0);
    screen_seek(p, 6.05);
    cr_expect_gt(screen_count(p, burst, PAINT_WHITE), 50);
    cr_expect_eq(screen_count(p, burst, PAINT_FIRE), 0);
}

Test(map_picture, a_shot_is_a_tracer_along_its_aim)
{
    g_autoptr(Skirmish) s = skirmish_new();
    const Vec3 gun = vec3_add(CAR_PARK_WEST, (Vec3){0, 0, 36});
    APPEND(s->timeline->shots, s->timeline->shot_count, (Shot){5, s->tom, WEAPON_AK47, gun, 0, 0, false});
    g_autoptr(Screen) p = screen_new(s, NULL, 5.05);
    const Rect at = screen_around(p, gun, 5);
    cr_expect_gt(screen_count(p, moved(at, 30, 0), PAINT_LIGHT), 5);
    cr_expect_eq(screen_count(p, moved(at, -30, 0), PAINT_LIGHT), 0);
    screen_seek(p, 5.5);
    cr_expect_eq(screen_count(p, moved(at, 30, 0), PAINT_LIGHT), 0);
}

Test(map_picture, a_line_in_the_killers_colour_joins_him_to_his_victim)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 180);
    skirmish_stand(s, s->cal, (Span){0, 4}, CAR_PARK_EAST, 0);
    skirmish_kill(s, 4, s->tom, s->cal);
    g_autoptr(Screen) p = screen_new(s, NULL, 4.2);
    const Rect between = screen_around(p, vec3_lerp(CAR_PARK_WEST, CAR_PARK_EAST, 0.5F), 5);
    cr_expect_gt(screen_count(p, between, PAINT_T), 10);
    screen_seek(p, 6);
    cr_expect_eq(screen_count(p, between, PAINT_T), 0);
}

Test(map_picture, a_name_keeps_off_the_bomb_and_its_dials)
{
    for (int north = -60; north <= 150; north += 35) {
        g_autoptr(Skirmish) s = skirmish_new();
        skirmish_stand(s, s->cal, WHOLE_ROUND, vec3_sub(CAR_PARK_WEST, (Vec3){0, (float)north, 0}), 0);
        skirmish_set_bomb(s, 2, BOMB_PLANTED, s->tom, CAR_PARK_WEST);
        g_autoptr(Screen) p = screen_new(s, NULL, 5);
        cr_expect(screen_says(p, screen_around(p, CAR_PARK_WEST, 90), "Cal"));
        cr_expect_not(screen_says(p, screen_around(p, CAR_PARK_WEST, 18), "Cal"), "%d", north);
    }
}

Test(map_picture, the_banner_moves_off_a_site)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_end_round(s, 8, SIDE_T, REASON_TIME);
    g_autoptr(Screen) usual = screen_new(s, NULL, 9);
    const Rect banner = screen_find(usual, screen_area(usual, AREA_MAP), "Terrorists win the round");
    Zone *zone = zone_at(s, ON_SITE_B);
    zone->middle = (Vec3){1150, 1000, 0};
    zone->bounds = box_grow((Box){zone->middle, zone->middle}, 150);
    g_autoptr(Screen) p = screen_new(s, NULL, 9);
    cr_assert_gt(rect_intersect(banner, site_around(p, zone, 30)).width, 0, "its usual place is on the site");
    cr_expect(screen_says(p, screen_area(p, AREA_MAP), "Terrorists win the round"));
    cr_expect(screen_says(p, site_around(p, zone, 8), "B"));
    cr_expect_eq(screen_count(p, site_around(p, zone, 30), PAINT_T), 0);
}
