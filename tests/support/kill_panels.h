/* How many kills a viewer can follow in one panel. */
#pragma once

#include "analysis/replay.h"
#include "render/draw/look.h"

typedef struct {
    int kills;    /* of one player by another, with both placed just before */
    int together; /* some panel has both at full size and opacity, and neither at its rim */
} KillCount;

/* On the replay's first map, at 1080p. `from_map_alone` lays the panels out as a live radar does. */
KillCount count_kills_in_one_panel(const Replay *replay, ViewKind view, bool from_map_alone);
