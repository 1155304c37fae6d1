/* A season is played on a few maps, so each is loaded once for all the demos that are being indexed. Threads
 * may share a shelf. */
#pragma once

#include "analysis/replay.h"
#include "library/walk.h"

typedef struct StageShelf StageShelf;

StageShelf *stage_shelf_new(void);
void stage_shelf_free(StageShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StageShelf, stage_shelf_free)

/* As replay_open, for one demo in that file, but without the maps' warnings. The options need `lookups`. */
Replay *stage_shelf_open_replay(StageShelf *shelf, const LibraryFile *file, const char *path,
                                const ReplayOptions *options, GError **error);

/* In place of replay_free. */
void stage_shelf_close_replay(StageShelf *shelf, Replay *replay);
