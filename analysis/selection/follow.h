/* Whom the radar follows over a recording, and which layer that makes active. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "analysis/scene/scene.h"
#include "analysis/selection/route.h"

typedef struct Follow Follow;

/* `name` is a player's, "auto" for a director's cuts, or NULL for the default source. Under a team's
 * perspective nothing that its enemies do unseen has any effect. Borrows the replay. */
Follow *follow_new(const Replay *replay, const char *name, Perspective perspective, GError **error);
void follow_free(Follow *follow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Follow, follow_free)

Followed follow_at(const Follow *follow, double time);

/* The layer selection's whole state at that time. */
Selection follow_selection_at(const Follow *follow, double time);

/* The observations within the spans and before `end`, as a route (of RouteStep) that expects nothing yet. */
GArray *follow_route(const Follow *follow, const Spans *spans, double end);

/* Demos hold the ground flag for the recorder only; for others it is worked out from the map. */
bool pose_is_on_ground(const Stage *stage, const Pose *pose);
