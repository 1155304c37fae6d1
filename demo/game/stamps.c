/* Now and then one packet is stamped with a time that its neighbours contradict. So a packet whose time is
 * sudden waits for the next stamp, which tells a wrong stamp from a real jump. All others pass at once. */
#include "demo/game/state.h"
#include "demo/wire/packet.h"

#define SUDDEN_STEP_SECONDS 0.15F
#define JITTER_SECONDS 0.05F /* a delaying proxy steps back by a few hundredths */
#define LAST_STEP_SLACK_SECONDS 1.0F

static bool in_order(float earlier, float later)
{
    return later >= earlier - JITTER_SECONDS;
}

static bool is_sudden(const Clock *clock, Stamp stamp)
{
    return !in_order(clock->last.server, stamp.server) ||
           stamp.server - clock->last.server > SUDDEN_STEP_SECONDS;
}

static bool is_contradicted(float before, float time, float after)
{
    return in_order(before, after) && !(in_order(before, time) && in_order(time, after));
}

/* Where the recorder's own clock puts a packet. */
static float time_by_recorder(Stamp before, Stamp stamp)
{
    return before.server + (stamp.recorder - before.recorder);
}

static Stamp between(Stamp before, Stamp stamp, Stamp after)
{
    if (is_contradicted(before.recorder, stamp.recorder, after.recorder))
        stamp.recorder = before.recorder / 2 + after.recorder / 2;
    if (is_contradicted(before.server, stamp.server, after.server)) {
        const float guess = time_by_recorder(before, stamp);
        const bool fits = guess > before.server && guess < after.server;
        stamp.server = fits ? guess : before.server / 2 + after.server / 2;
    }
    return stamp;
}

static void release(Game *game, Stamp stamp)
{
    Waiting *waiting = &game->waiting;
    clock_advance(game, stamp);
    for (size_t i = 0; i < waiting->count; i++) {
        packets_play(game, waiting->packets[i]);
        packet_free(waiting->packets[i]);
    }
    waiting->count = 0;
}

void stamps_flush(Game *game)
{
    if (!game->waiting.count)
        return;
    Stamp stamp = game->waiting.stamp;
    const float guess = time_by_recorder(game->clock.last, stamp);
    if (isfinite(guess) && guess >= game->clock.last.server && stamp.server > guess + LAST_STEP_SLACK_SECONDS)
        stamp.server = guess;
    release(game, stamp);
}

void stamps_take(Game *game, const Packet *packet, const Stamp *stamp)
{
    Waiting *waiting = &game->waiting;
    if (stamp && waiting->count)
        release(game, between(game->clock.last, waiting->stamp, *stamp));
    else if (waiting->count == WAITING_PACKETS_MAX)
        release(game, waiting->stamp);
    if (waiting->count || (stamp && is_sudden(&game->clock, *stamp))) {
        waiting->stamp = stamp ? *stamp : waiting->stamp;
        waiting->packets[waiting->count++] = packet_copy(packet);
        return;
    }
    if (stamp)
        clock_advance(game, *stamp);
    packets_play(game, packet);
}
