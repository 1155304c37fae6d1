/* From the bytes that a recorder writes to the picture on air, one frame at a time. */
#pragma once

#include "analysis/replay.h"
#include "analysis/scene/scene_source.h"
#include "render/draw/look.h"
#include "web/overlay/live_picture.h"

/* The user's side of it. Implementations embed it as their first member. */
typedef struct BroadcastHost BroadcastHost;
struct BroadcastHost {
    /* Called for each new replay, since names appear and change. Brings the look up to date, and returns NULL
     * if the team whose perspective is wanted is not there yet. `earlier` is as in SceneOptions. */
    SceneSource *(*open_scenes)(BroadcastHost *host, const Replay *replay, const SceneSource *earlier,
                                GPtrArray *warnings);
};

typedef struct {
    const char *source; /* a growing demo, a folder of them, or "-" */
    bool rehearse;      /* it is a finished demo, to be played over and over as if it were being recorded */
    double delay_seconds;
    const ReplayOptions *replay;
    const Look *look;
} BroadcastOptions;

typedef struct Broadcast Broadcast;

/* Borrows all that it is given. */
Broadcast *broadcast_new(const BroadcastOptions *options, BroadcastHost *host, LivePicture *picture,
                         GError **error);
void broadcast_free(Broadcast *broadcast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Broadcast, broadcast_free)

/* Reads what has come and shows the next frame. `now` is any steady clock, in seconds. */
void broadcast_step(Broadcast *broadcast, double now);

/* Steps at this rate until the job is cancelled, which is its error. */
bool broadcast_run(Broadcast *broadcast, double fps, GError **error);
