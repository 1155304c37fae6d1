#include "web/overlay/playhead.h"

#include <math.h>

/* A proxy at its default rate holds back up to 0.55 s. Slower ones are learnt. */
#define BUFFER_MIN_SECONDS 0.62
#define BUFFER_SPARE_SECONDS 0.1
/* A longer wait is a stall, not the writer's rhythm. */
#define BURST_GAP_MAX_SECONDS 1.5
#define RHYTHM_MEMORY_SECONDS 20.0
#define BACKLOG_STEP_SECONDS 0.25
/* The eye does not notice a tenth more or less speed. Larger errors are mended by a jump or a wait. */
#define SPEED_CHANGE_MAX 0.1
#define JUMP_MIN_SECONDS 1.0
#define WAIT_MIN_SECONDS 0.3
#define STARVED_SECONDS 1.0

typedef struct {
    double time, end;
    double missed_at; /* when it was last looked for in vain: our own slowness is not the writer's */
} Burst;

struct Playhead {
    double delay;
    GArray *bursts;   /* of Burst, dated when the delay lets them through */
    guint released;   /* how many of them it has let through */
    double heard_end; /* NAN before the first */
    double position, now, moved_at;
};

Playhead *playhead_new(double delay)
{
    Playhead *playhead = g_new(Playhead, 1);
    *playhead = (Playhead){.delay = delay,
                           .bursts = g_array_new(false, false, sizeof(Burst)),
                           .heard_end = NAN,
                           .position = NAN};
    return playhead;
}

void playhead_free(Playhead *playhead)
{
    if (playhead)
        g_array_unref(playhead->bursts);
    g_free(playhead);
}

void playhead_hear(Playhead *playhead, double now, double end)
{
    if (end <= playhead->heard_end)
        return;
    const double backlog = isnan(playhead->heard_end) ? fmin(playhead->delay + BACKLOG_STEP_SECONDS, end) : 0;
    for (int step = (int)(backlog / BACKLOG_STEP_SECONDS); step >= 0; step--) {
        const double age = step * BACKLOG_STEP_SECONDS;
        const Burst burst = {now - age + playhead->delay, end - age,
                             fmin(playhead->now, now - age) + playhead->delay};
        g_array_append_val(playhead->bursts, burst);
    }
    playhead->heard_end = end;
}

static const Burst *burst_at(const Playhead *playhead, guint index)
{
    return &g_array_index(playhead->bursts, Burst, index);
}

/* Lets through what is due, and forgets what tells nothing of the writer's present rhythm. */
static void release(Playhead *playhead, double now)
{
    while (playhead->released < playhead->bursts->len && burst_at(playhead, playhead->released)->time <= now)
        playhead->released++;
    guint first = playhead->released ? playhead->released - 1 : 0;
    while (first > 0 && burst_at(playhead, first - 1)->time > now - RHYTHM_MEMORY_SECONDS &&
           burst_at(playhead, first)->time - burst_at(playhead, first - 1)->time <= BURST_GAP_MAX_SECONDS)
        first--;
    g_array_remove_range(playhead->bursts, 0, first);
    playhead->released -= first;
}

/* The latest position from which no recent wait for a burst would have run it dry. */
static double target_position(const Playhead *playhead, double now)
{
    double freshest = INFINITY, stalest = -INFINITY;
    for (guint i = 0; i < playhead->released; i++)
        freshest = fmin(freshest, burst_at(playhead, i)->time - burst_at(playhead, i)->end);
    for (guint i = 1; i < playhead->released; i++) {
        const double age = burst_at(playhead, i)->missed_at - burst_at(playhead, i - 1)->end;
        if (age - freshest <= BURST_GAP_MAX_SECONDS) /* else the recording was catching up */
            stalest = fmax(stalest, age);
    }
    return now - fmax(freshest + BUFFER_MIN_SECONDS, stalest + BUFFER_SPARE_SECONDS);
}

static double steer(double position, double target, double elapsed)
{
    const double error = target - (position + elapsed), most = SPEED_CHANGE_MAX * elapsed;
    if (!(error < JUMP_MIN_SECONDS))
        return fmax(target, 0);
    return error < -WAIT_MIN_SECONDS ? position : position + elapsed + CLAMP(error, -most, most);
}

double playhead_advance(Playhead *playhead, double now)
{
    release(playhead, now);
    if (playhead->released) {
        const double before = playhead->position;
        playhead->position = fmin(steer(before, target_position(playhead, now), now - playhead->now),
                                  burst_at(playhead, playhead->released - 1)->end);
        if (playhead->position != before)
            playhead->moved_at = now;
    }
    playhead->now = now;
    return playhead->position;
}

bool playhead_is_at_end(const Playhead *playhead)
{
    return isnan(playhead->heard_end) || playhead->position >= playhead->heard_end;
}

bool playhead_is_starved(const Playhead *playhead, double now)
{
    return isnan(playhead->position) || now - playhead->moved_at > STARVED_SECONDS;
}
