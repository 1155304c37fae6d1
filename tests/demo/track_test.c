#include "demo/builder.h"
#include "demo/motion.h"
#include "tests/demo/fixtures.h"

Test(track, yaw_turns_the_short_way_and_nothing_is_extrapolated)
{
    const Track track = {(Pose[]){{.time = 1, .yaw = 350}, {.time = 2, .origin.x = 10, .yaw = 10}}, 2};
    Pose pose;
    cr_assert(track_pose_at(&track, 1.5, &pose));
    cr_expect(pose.origin.x == 5 && angle_between(pose.yaw, 0) == 0);
    cr_expect(!track_pose_at(&track, 0.99, &pose) && !track_pose_at(&track, 2.01, &pose));
}

Test(track, the_feet_stay_on_the_floor_while_ducking)
{
    const Track track = {(Pose[]){{.origin.z = 36}, {.time = 1, .origin.z = 18, .flags = POSE_DUCKING}}, 2};
    Pose pose;
    cr_assert(track_pose_at(&track, 0.7, &pose));
    EXPECT_NEAR(pose_feet(&pose).z, 0);
}

Test(track, thinning_keeps_every_pose_within_a_unit_and_a_degree)
{
    enum { POSES = 5000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autofree Pose *all = g_new0(Pose, POSES);
    Track track = {0};
    float speed = 0, turn = 0;
    for (int i = 1; i < POSES; i++) {
        speed = CLAMP(speed + (float)g_rand_double_range(random, -0.2, 0.2), -3, 3);
        turn = g_rand_int_range(random, 0, 20) ? turn : (float)g_rand_double_range(random, -5, 5);
        all[i] =
            (Pose){.time = i / 100.0F, .origin.x = all[i - 1].origin.x + speed, .yaw = all[i - 1].yaw + turn};
        track_add_observed(&track, &all[i]);
    }
    cr_expect_lt(track.count, POSES / 3);
    for (int i = 1; i < POSES; i++) {
        Pose pose;
        cr_assert(track_pose_at(&track, all[i].time, &pose));
        cr_assert(fabsf(pose.origin.x - all[i].origin.x) < 1 &&
                  fabsf(angle_between(pose.yaw, all[i].yaw)) < 1);
    }
    g_free(track.poses);
}

Test(track, a_long_fall_is_no_teleport_but_a_sudden_step_is)
{
    Motion motion = {0};
    for (int step = 0; step < 8; step++) {
        const float seconds = 0.3F * step;
        cr_expect(!motion_teleports(&motion, seconds, (Vec3){250 * seconds, 0, -400 * seconds * seconds}));
    }
    motion = (Motion){0};
    motion_teleports(&motion, 0, (Vec3){0});
    cr_expect(!motion_teleports(&motion, 0.1, (Vec3){63, 0, 0}));
    cr_expect(motion_teleports(&motion, 0.2, (Vec3){63, 0, 65}));
}
