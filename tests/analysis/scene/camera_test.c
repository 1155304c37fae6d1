#include "analysis/scene/camera.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

#define FAR_CORNER ((Vec3){-1168, -984, 0})
#define OTHER_CORNER ((Vec3){1100, 900, 0})

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Camera, camera_free)

static Camera *camera_of(const SceneSource *source, const LayerGroups *groups, float zoom)
{
    const Layers *layers = scene_source_replay(source)->stages[0]->layers;
    return camera_new(source, &(CameraOptions){layers_bounds(layers), groups, zoom, false});
}

static bool frames(const Camera *camera, double time, Vec3 spot)
{
    return box_contains_xy(camera_box_at(camera, time), vec3_xy(spot));
}

static void shoot(Skirmish *s, PersonId shooter, Vec3 from, Span span)
{
    for (int shot = 0; span.from + shot * 0.5 < span.to; shot++)
        APPEND(
            s->timeline->shots, s->timeline->shot_count,
            (Shot){
                .time = span.from + shot * 0.5, .shooter = shooter, .weapon = WEAPON_AK47, .origin = from});
}

Test(camera, never_jumps)
{
    g_autoptr(SceneSource) source = scene_source_new(sample_replay(), &(SceneOptions){0}, NULL, NULL);
    g_autoptr(Camera) camera = camera_of(source, NULL, 1);
    for (int frame = 0; frame < 2700; frame++)
        cr_assert_lt(vec2_distance(vec3_xy(camera_box_at(camera, frame / 10.0).min),
                                   vec3_xy(camera_box_at(camera, frame / 10.0 + 1 / 30.0).min)),
                     60);
}

Test(camera, frames_two_who_are_about_to_meet_and_leaves_a_straggler_out)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, CAR_PARK_EAST, 180);
    skirmish_stand(s, s->tia, WHOLE_ROUND, (Vec3){-1000, 1100, 0}, 0);
    skirmish_finish(s, SIDE_NONE);
    g_autoptr(Camera) camera = camera_of(s->source, NULL, 1);
    cr_expect(frames(camera, 10, CAR_PARK_WEST) && frames(camera, 10, CAR_PARK_EAST));
    cr_expect_not(frames(camera, 10, (Vec3){-1000, 1100, 0}));
}

Test(camera, shows_everyone_while_it_is_calm_and_goes_to_one_who_shoots)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, FAR_CORNER, 0);
    skirmish_stand(s, s->tia, WHOLE_ROUND, OTHER_CORNER, 0);
    shoot(s, s->tia, OTHER_CORNER, (Span){10, 25});
    skirmish_finish(s, SIDE_NONE);
    g_autoptr(Camera) camera = camera_of(s->source, NULL, 1);
    cr_expect(frames(camera, 4, FAR_CORNER) && frames(camera, 4, OTHER_CORNER));
    cr_expect(!frames(camera, 18, FAR_CORNER) && frames(camera, 18, OTHER_CORNER));
}

static Skirmish *cal_shoots_below(Side told_by)
{
    Skirmish *s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, FAR_CORNER, 180);
    skirmish_stand(s, s->tia, WHOLE_ROUND, CAR_PARK_WEST, 270);
    skirmish_stand(s, s->cal, (Span){10, 30}, IN_BASEMENT, 0);
    shoot(s, s->cal, IN_BASEMENT, (Span){10, 25});
    skirmish_finish(s, told_by);
    return s;
}

static int layer_open_at(const Skirmish *s, double time)
{
    g_autoptr(GArray) no_spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(LayerGroups) groups = layer_groups_new(s->replay.stages[0], no_spots);
    g_autoptr(Camera) camera = camera_of(s->source, groups, 1);
    return groups->list[camera_group_at(camera, time)].layer;
}

Test(camera, opens_the_floor_of_the_action_but_not_for_an_unseen_enemy)
{
    g_autoptr(Skirmish) all = cal_shoots_below(SIDE_NONE);
    cr_expect_eq(layer_open_at(all, 5), GROUND_FLOOR);
    cr_expect_eq(layer_open_at(all, 15), BASEMENT);
    g_autoptr(Skirmish) team = cal_shoots_below(SIDE_T);
    cr_expect_eq(layer_open_at(team, 15), GROUND_FLOOR);
    g_autoptr(Camera) camera = camera_of(team->source, NULL, 1);
    const Box before = camera_box_at(camera, 5), after = camera_box_at(camera, 15);
    cr_expect(vec3_distance(before.min, after.min) == 0 && vec3_distance(before.max, after.max) == 0);
}
