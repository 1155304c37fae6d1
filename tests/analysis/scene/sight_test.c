#include "analysis/scene/camera.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

static Skirmish *facing(float yaw)
{
    Skirmish *s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, yaw);
    skirmish_stand(s, s->cal, WHOLE_ROUND, CAR_PARK_EAST, 0);
    return s;
}

static bool cal_shows(Skirmish *s, double time)
{
    return skirmish_player(s, s->cal, time)->marker == MARKER_LIVE;
}

Test(sight, an_enemy_shows_only_inside_the_field_of_view)
{
    const float yaws[] = {0, 44, -44, 47, -47, 180};
    for (size_t i = 0; i < G_N_ELEMENTS(yaws); i++) {
        g_autoptr(Skirmish) s = facing(yaws[i]);
        skirmish_finish(s, SIDE_T);
        cr_assert_eq(cal_shows(s, 5), fabsf(yaws[i]) < 45, "yaw %g", yaws[i]);
        cr_assert_eq(skirmish_player(s, s->tom, 5)->marker, MARKER_LIVE);
    }
}

Test(sight, a_seen_enemy_shows_his_weapon_but_not_his_health)
{
    g_autoptr(Skirmish) s = facing(0);
    skirmish_finish(s, SIDE_T);
    cr_assert_eq(skirmish_player(s, s->cal, 5)->weapon, WEAPON_AK47);
    cr_assert_eq(skirmish_player(s, s->cal, 5)->health, HEALTH_UNKNOWN);
}

Test(sight, smoke_hides_him_while_it_lasts)
{
    g_autoptr(Skirmish) s = facing(0);
    APPEND(s->timeline->smokes, s->timeline->smoke_count, (Smoke){{5, 15}, s->cal, {180, -400, 10}});
    skirmish_finish(s, SIDE_T);
    cr_assert(cal_shows(s, 4.9));
    cr_assert_eq(skirmish_player(s, s->cal, 6)->marker, MARKER_LOST);
    cr_assert_eq(s->scene.effect_count, 1, "the smoke itself is in view");
    cr_assert(cal_shows(s, 15.1));
}

Test(sight, the_blind_see_nothing_until_they_recover)
{
    g_autoptr(Skirmish) s = facing(0);
    skirmish_detonate(s, 10, EVENT_FLASH_DETONATE, s->cal, (Vec3){100, -400, 50});
    skirmish_finish(s, SIDE_T);
    cr_assert(cal_shows(s, 9.9));
    cr_assert_not(cal_shows(s, 10.2) || cal_shows(s, 13.5));
    Cone cone;
    scene_cone(&s->scene, skirmish_player(s, s->tom, 11), 50, &cone);
    cr_assert_eq(cone.count, 0);
    cr_assert(cal_shows(s, 14));
    scene_cone(&s->scene, skirmish_player(s, s->tom, 14), 50, &cone);
    cr_assert_gt(cone.count, 0);
}

Test(sight, a_scope_narrows_both_his_sight_and_his_cone)
{
    g_autoptr(Skirmish) s = facing(30);
    skirmish_change(s, s->tom, 10)->fov = 40;
    skirmish_finish(s, SIDE_T);
    cr_assert(cal_shows(s, 9.9) && !cal_shows(s, 10.2));
    Cone cone;
    scene_cone(&s->scene, skirmish_player(s, s->tom, 11), 50, &cone);
    cr_assert_float_eq(atan2f(cone.points[0].y + 400, cone.points[0].x) / RADIANS_PER_DEGREE, 30 - 20, 0.1);
}

Test(sight, the_dead_see_nothing)
{
    g_autoptr(Skirmish) s = facing(0);
    skirmish_kill(s, 10, s->cal, s->tom);
    skirmish_finish(s, SIDE_T);
    cr_assert(cal_shows(s, 9.9));
    cr_assert_not(cal_shows(s, 10.1));
}

Test(sight, a_door_hides_him_until_it_opens)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, (Vec3){288, 500, 0}, 90);
    skirmish_stand(s, s->cal, WHOLE_ROUND, (Vec3){288, 640, 8}, 0);
    Mover door = {.brush_model = 4};
    APPEND(door.states, door.state_count, (MoverState){.time = 0, .present = true});
    APPEND(door.states, door.state_count, (MoverState){.time = 10, .origin = {0, 0, 126}, .present = true});
    APPEND(s->timeline->movers, s->timeline->mover_count, door);
    skirmish_finish(s, SIDE_T);
    cr_assert_not(cal_shows(s, 9));
    cr_assert(cal_shows(s, 11));
}

Test(sight, without_the_map_no_enemy_shows_and_the_user_is_told_why)
{
    g_autoptr(Skirmish) s = facing(0);
    skirmish_finish_without_map(s, SIDE_T);
    cr_assert_not(cal_shows(s, 5));
    cr_assert_eq(s->warnings->len, 1);
    cr_assert_not_null(strstr(s->warnings->pdata[0], "BSP"));
}

Test(sight, a_plant_is_known_to_the_defenders_but_its_place_only_once_they_see_it)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->cal, (Span){0, 10}, IN_BASEMENT, 0);
    skirmish_stand(s, s->cal, (Span){12, 20}, CAR_PARK_WEST, 0);
    skirmish_set_bomb(s, 5, BOMB_PLANTED, s->tom, CAR_PARK_EAST);
    skirmish_finish(s, SIDE_CT);
    cr_assert_eq(skirmish_scene(s, 8)->phase, PHASE_PLANTED);
    cr_assert_eq(s->scene.clock, 32);
    cr_assert_not(s->scene.bomb.has_spot);
    cr_assert(skirmish_scene(s, 12.5)->bomb.has_spot);
    cr_assert(skirmish_scene(s, 25)->bomb.has_spot);
}

Test(sight, a_view_cone_ends_at_a_wall)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, (Vec3){288, 540, 0}, 90);
    skirmish_finish(s, SIDE_NONE);
    Cone cone;
    scene_cone(&s->scene, skirmish_player(s, s->tom, 5), 400, &cone);
    cr_assert_gt(cone.count, 10);
    for (size_t i = 0; i < cone.count; i++)
        cr_assert_float_eq(cone.points[i].y, 588, 1, "the closed door is at y = 588");
    cr_assert_float_eq(cone.points[0].x, 288 + 48, 1, "45 degrees to his right");
}

Test(sight, defenders_believe_in_a_dropped_bomb_until_they_see_it_gone)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->cal, (Span){0, 5}, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, (Span){6, 19}, IN_BASEMENT, 0);
    skirmish_stand(s, s->cal, (Span){20, 30}, CAR_PARK_WEST, 0);
    skirmish_set_bomb(s, 2, BOMB_DROPPED, s->tom, CAR_PARK_EAST);
    skirmish_set_bomb(s, 10, BOMB_CARRIED, s->tia, (Vec3){0});
    skirmish_finish(s, SIDE_CT);
    cr_assert_eq(skirmish_scene(s, 19)->bomb.state, BOMB_DROPPED);
    cr_assert_eq(s->scene.bomb.spot.position.x, 300);
    cr_assert_eq(skirmish_scene(s, 20.5)->bomb.state, BOMB_ABSENT);
}

Test(sight, the_camera_widens_for_an_enemy_only_after_he_is_seen)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, (Span){0, 9}, IN_BASEMENT, 0);
    skirmish_stand(s, s->cal, (Span){10, 30}, CAR_PARK_EAST, 0);
    skirmish_finish(s, SIDE_T);
    Camera *camera =
        camera_new(s->source, &(CameraOptions){layers_bounds(s->replay.stages[0]->layers), .zoom = 1});
    cr_assert_eq(camera_box_at(camera, 9.99).max.x, camera_box_at(camera, 1).max.x);
    cr_assert_lt(camera_box_at(camera, 1).max.x, 300);
    cr_assert_gt(camera_box_at(camera, 11.5).max.x, 300);
    camera_free(camera);
}
