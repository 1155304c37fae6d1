/* A timeline as it stood at one time: only what had begun by then, and nothing of how it ends.
 *
 * `duration` is that time, and the last part and round reach to it. A round's freeze_end, clock_zero, end,
 * winner and reason are unknown if they came later. Presence, flights, smokes, hostages and skips that had
 * not ended run to INFINITY.
 *
 * Tracks, movers, clock marks and warnings are the original's and are not cut, so that a pose between two
 * snapshots can be interpolated. A loose weapon's last sighting may be later too. */
#pragma once

#include "demo/timeline.h"

typedef struct {
    Timeline timeline; /* read-only */
} TimelineCut;

/* Borrows from `whole`, and is valid until that changes; it may be freed after that. Before time 0 it has no
 * part. */
TimelineCut *timeline_cut(const Timeline *whole, double time);
void timeline_cut_free(TimelineCut *cut);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TimelineCut, timeline_cut_free)
