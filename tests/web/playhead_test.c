#include "web/overlay/playhead.h"

#include <criterion/criterion.h>
#include <math.h>

#define FRAME_SECONDS (1.0 / 30)
#define GAME_AT_START 600.0

/* A recorder that writes in bursts, watched frame by frame. */
typedef struct {
    Playhead *playhead;
    GRand *random;
    double now, next_burst, position;
    double least_lag, most_lag, least_speed, most_speed; /* over the last run */
} Watch;

static Watch watch_new(double delay)
{
    return (Watch){playhead_new(delay), g_rand_new_with_seed(12), .position = NAN};
}

static void watch_clear(Watch *watch)
{
    playhead_free(watch->playhead);
    g_rand_free(watch->random);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

static void run(Watch *watch, double seconds, double least_gap, double most_gap)
{
    watch->least_lag = watch->least_speed = INFINITY;
    watch->most_lag = watch->most_speed = 0;
    for (int frame = 0; frame < seconds / FRAME_SECONDS; frame++) {
        const double game = GAME_AT_START + (watch->now += FRAME_SECONDS), before = watch->position;
        if (watch->now >= watch->next_burst && most_gap > 0) {
            playhead_hear(watch->playhead, watch->now, game - g_rand_double_range(watch->random, 0.05, 0.11));
            watch->next_burst = watch->now + g_rand_double_range(watch->random, least_gap, most_gap);
        }
        watch->position = playhead_advance(watch->playhead, watch->now);
        watch->least_lag = fmin(watch->least_lag, game - watch->position);
        watch->most_lag = fmax(watch->most_lag, game - watch->position);
        watch->least_speed = fmin(watch->least_speed, (watch->position - before) / FRAME_SECONDS);
        watch->most_speed = fmax(watch->most_speed, (watch->position - before) / FRAME_SECONDS);
    }
}

static void expect_smooth(const Watch *watch)
{
    cr_expect(watch->least_speed > 0.89 && watch->most_speed < 1.11, "speed from %g to %g",
              watch->least_speed, watch->most_speed);
}

Test(playhead, it_joins_in_mid_match_and_moves_evenly_though_bytes_come_in_bursts)
{
    g_auto(Watch) watch = watch_new(0);
    run(&watch, 60, 0.2, 0.42);
    expect_smooth(&watch);
    cr_expect_lt(watch.most_lag, 0.8);
}

Test(playhead, it_learns_a_slow_writer)
{
    g_auto(Watch) watch = watch_new(0);
    run(&watch, 10, 0.44, 0.84);
    run(&watch, 60, 0.44, 0.84);
    expect_smooth(&watch);
    cr_expect_lt(watch.most_lag, 1.2);
}

Test(playhead, it_waits_out_a_stall_and_then_catches_up)
{
    g_auto(Watch) watch = watch_new(0);
    run(&watch, 5, 0.2, 0.42);
    cr_expect_not(playhead_is_starved(watch.playhead, watch.now));
    run(&watch, 8, 0, 0);
    cr_expect(playhead_is_starved(watch.playhead, watch.now) && playhead_is_at_end(watch.playhead));
    run(&watch, 1, 0.2, 0.42);
    run(&watch, 20, 0.2, 0.42);
    expect_smooth(&watch);
    cr_expect_lt(watch.most_lag, 0.8);
}

Test(playhead, a_delay_holds_from_the_first_frame_and_through_a_stall)
{
    g_auto(Watch) watch = watch_new(30);
    run(&watch, 40, 0.2, 0.42);
    expect_smooth(&watch);
    cr_expect(watch.least_lag >= 30 && watch.most_lag < 30.9, "lag from %g to %g", watch.least_lag,
              watch.most_lag);
    run(&watch, 10, 0, 0);
    expect_smooth(&watch);
    run(&watch, 60, 0.2, 0.42);
    cr_expect_geq(watch.least_lag, 30);
}

Test(playhead, a_delayed_new_recording_shows_nothing_at_first)
{
    g_autoptr(Playhead) playhead = playhead_new(30);
    playhead_hear(playhead, 100, 0.1);
    cr_expect(isnan(playhead_advance(playhead, 129.8)));
    cr_expect_eq(playhead_advance(playhead, 130), 0);
}
