/* A recording that is still being written, and the Replay that could be had at any moment of it.
 *
 * That Replay is built on a view of the timeline that ends there, so nothing in it can depend on what came
 * later: not the reading of the match, not a name, and so not a delayed broadcast either. */
#pragma once

#include "analysis/replay.h"
#include "base/reader.h"

typedef struct LiveReplay LiveReplay;

/* Whether recordings can be read with these options. */
bool live_replay_check(const ReplayOptions *options, GError **error);

/* Borrows the options, which must have passed that check. Game files are looked for around `path`. */
LiveReplay *live_replay_new(const char *path, const ReplayOptions *options);

/* The same for a finished demo, read at once. It takes no more bytes. */
LiveReplay *live_replay_open(const char *path, const ReplayOptions *options, GError **error);

void live_replay_free(LiveReplay *live);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LiveReplay, live_replay_free)

/* Takes the next bytes, and ends the life of the last Replay. After an error it takes no more. */
bool live_replay_feed(LiveReplay *live, Reader bytes, GError **error);

/* All that was read so far. It has no parts until play begins. */
const Timeline *live_replay_timeline(const LiveReplay *live);

/* Scenes up to this time are final, whatever comes later. */
double live_replay_settled(const LiveReplay *live);

/* Whether the recorder has closed the file. */
bool live_replay_is_closed(const LiveReplay *live);

/* Whether the last Replay still lives, and gives the scene at this time. */
bool live_replay_covers(const LiveReplay *live, double time);

/* A new Replay for the scene at this time and the next moments, in place of the last. Play must have begun.
 * Adds to `warnings` what the user should know of the recording so far and of its maps. */
const Replay *live_replay_seek(LiveReplay *live, double time, GPtrArray *warnings);
