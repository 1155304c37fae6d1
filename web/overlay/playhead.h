/* Which moment of a growing recording is on air. Bytes come in bursts, so the playhead keeps just far enough
 * behind the newest to move evenly: a jitter buffer.
 *
 * `now` is any steady clock. Positions are on the recorder's own clock, which runs on while the game is
 * paused. Both are in seconds. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Playhead Playhead;

/* Nothing is played until `delay` seconds after it was written. */
Playhead *playhead_new(double delay);
void playhead_free(Playhead *playhead);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playhead, playhead_free)

/* The recording now reaches this far. What the first call finds is taken to have been written as it happened.
 */
void playhead_hear(Playhead *playhead, double now, double end);

/* The position to show; never less than the last. NAN until there is one. */
double playhead_advance(Playhead *playhead, double now);

/* Whether it has shown all that it heard of. */
bool playhead_is_at_end(const Playhead *playhead);

/* Whether it has stood for a while with nothing to show. */
bool playhead_is_starved(const Playhead *playhead, double now);
