#include "analysis/selection/follow.h"

#include "demo/builder.h"
#include "tests/support/depot.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

enum { ANN, BOB, CY, DEE, DURATION = 40 };

static const Perspective EVERYBODY = {0}, TERRORISTS = {.kind = PERSPECTIVE_SIDE, .side = SIDE_T};

static Timeline *two_against_two(DemoKind kind)
{
    Timeline *timeline = depot_timeline(kind);
    depot_add_player(timeline, "Ann", SIDE_T, ON_SITE_A, DURATION);
    depot_add_player(timeline, "Bob", SIDE_T, IN_BASEMENT, DURATION);
    depot_add_player(timeline, "Cy", SIDE_CT, ON_SITE_B, DURATION);
    depot_add_player(timeline, "Dee", SIDE_CT, (Vec3){1184, 912, 128}, DURATION);
    return timeline;
}

static void expect_at(const Follow *follow, double time, PersonId person, int layer)
{
    const Followed followed = follow_at(follow, time);
    cr_expect(followed.person == person && followed.layer == layer, "at %g: person %d on layer %d", time,
              followed.person, followed.layer);
}

Test(follow, in_hltv_a_living_player_is_kept_while_he_lives)
{
    Timeline *timeline = two_against_two(DEMO_HLTV);
    depot_kill(timeline, 5, DEE, BOB);
    depot_kill(timeline, 10, CY, ANN);
    g_autoptr(Replay) replay = depot_replay(timeline, DURATION);
    g_autoptr(Follow) follow = follow_new(replay, NULL, EVERYBODY, NULL);
    expect_at(follow, 9.9, ANN, UPPER_FLOOR);
    expect_at(follow, 10, CY, GROUND_FLOOR);
    cr_expect_eq(follow_at(follow, 30).since, 10);
    cr_expect_eq(follow_selection_at(follow, 10).reason, SELECTION_DISCONTINUITY);
}

Test(follow, a_named_player_is_kept_even_when_dead)
{
    Timeline *timeline = two_against_two(DEMO_HLTV);
    depot_kill(timeline, 5, DEE, BOB);
    g_autoptr(Replay) replay = depot_replay(timeline, DURATION);
    g_autoptr(Follow) follow = follow_new(replay, "bob", EVERYBODY, NULL);
    expect_at(follow, 20, BOB, BASEMENT);
    cr_expect(follow_at(follow, 20).has_pose);
    cr_expect_null(follow_new(replay, "Zed", EVERYBODY, NULL));
    cr_expect_null(follow_new(replay, "Cy", TERRORISTS, NULL));
}

Test(follow, a_pov_demo_goes_with_each_observer_change)
{
    Timeline *timeline = two_against_two(DEMO_POV);
    timeline->parts[0].recorder = BOB;
    APPEND(timeline->observer, timeline->observer_count, (ObserverChange){5, OBSERVER_IN_EYE, CY});
    APPEND(timeline->observer, timeline->observer_count, (ObserverChange){5.5, OBSERVER_FREE, NOBODY});
    track_add(&timeline->camera, (Pose){.time = 5.5F, .origin = {0, 192, 500}});
    g_autoptr(Replay) replay = depot_replay(timeline, DURATION);
    g_autoptr(Follow) follow = follow_new(replay, "auto", EVERYBODY, NULL);
    expect_at(follow, 4, BOB, BASEMENT);
    expect_at(follow, 5, CY, GROUND_FLOOR);
    expect_at(follow, 5.5, NOBODY, UPPER_FLOOR);
    g_autoptr(Follow) guarded = follow_new(replay, NULL, TERRORISTS, NULL);
    expect_at(guarded, 5, BOB, BASEMENT);
}

Test(follow, the_directors_picks_are_taken_but_auto_holds_each_cut)
{
    Timeline *timeline = two_against_two(DEMO_HLTV);
    APPEND(timeline->picks, timeline->pick_count, (DirectorPick){5, BOB, NOBODY, 1});
    APPEND(timeline->picks, timeline->pick_count, (DirectorPick){5.5, CY, NOBODY, 1});
    g_autoptr(Replay) replay = depot_replay(timeline, DURATION);
    g_autoptr(Follow) plain = follow_new(replay, NULL, EVERYBODY, NULL);
    g_autoptr(Follow) held = follow_new(replay, "auto", EVERYBODY, NULL);
    expect_at(plain, 5.5, CY, GROUND_FLOOR);
    expect_at(held, 6.9, BOB, BASEMENT);
    expect_at(held, 7, CY, GROUND_FLOOR);
}

Test(follow, our_own_director_is_there_before_the_duel_and_the_plant)
{
    Timeline *timeline = two_against_two(DEMO_HLTV);
    depot_kill(timeline, 10, DEE, ANN);
    APPEND(timeline->bomb, timeline->bomb_count,
           (BombStatus){.time = 20, .state = BOMB_PLANTED, .person = BOB});
    g_autoptr(Replay) replay = depot_replay(timeline, DURATION);
    g_autoptr(Follow) follow = follow_new(replay, "auto", EVERYBODY, NULL);
    expect_at(follow, 8, DEE, GROUND_FLOOR);
    expect_at(follow, 17, BOB, BASEMENT);
}

static Replay *random_enemy_activity(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Timeline *timeline = two_against_two(DEMO_HLTV);
    depot_kill(timeline, g_rand_int_range(random, 1, 20), CY, DEE);
    depot_kill(timeline, 25, CY, BOB);
    for (int second = 0; second < DURATION; second++) {
        if (second % 7 == 3 && second < 25)
            APPEND(timeline->shots, timeline->shot_count, (Shot){.time = second, .shooter = second % 2});
        const double time = second + g_rand_int_range(random, 0, 8) / 8.0;
        APPEND(timeline->shots, timeline->shot_count, (Shot){.time = time, .shooter = CY});
        APPEND(timeline->picks, timeline->pick_count,
               (DirectorPick){time, g_rand_int_range(random, 0, 4), NOBODY, 1});
    }
    return depot_replay(timeline, DURATION);
}

Test(follow, nothing_that_enemies_do_moves_a_teams_radar)
{
    g_autoptr(Replay) one = random_enemy_activity(1), other = random_enemy_activity(2);
    g_autoptr(Follow) first = follow_new(one, "auto", TERRORISTS, NULL),
                      second = follow_new(other, "auto", TERRORISTS, NULL);
    for (int step = 0; step < DURATION * 8; step++) {
        const Followed followed = follow_at(first, step / 8.0);
        cr_assert(followed.person == ANN || followed.person == BOB);
        expect_at(second, step / 8.0, followed.person, followed.layer);
    }
    expect_at(first, 3, BOB, BASEMENT);
}

Test(follow, no_automatic_cut_in_the_sample_match_is_shorter_than_two_seconds)
{
    g_autoptr(Replay) replay =
        replay_open((const char *const[]){sample_demo(), NULL}, &(ReplayOptions){0}, NULL);
    g_autoptr(Follow) follow = follow_new(replay, "auto", EVERYBODY, NULL);
    double since = 0;
    int cuts = 0;
    for (int step = 0; step < replay->timeline->duration * 20; step++) {
        const double now = follow_at(follow, step / 20.0).since;
        cr_assert(now == since || now - since > 1.999);
        cuts += now != since;
        since = now;
    }
    cr_expect_gt(cuts, 20);
}
