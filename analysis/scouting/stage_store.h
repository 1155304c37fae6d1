/* The maps of a dossier, each worked out once and kept until the end. Threads may share a store. */
#pragma once

#include "analysis/replay.h"

typedef struct StageStore StageStore;

/* Borrows `options`. */
StageStore *stage_store_new(const ReplayOptions *options);
void stage_store_free(StageStore *store);

/* The map of this part, which lasts as long as the store. */
Stage *stage_store_get(StageStore *store, const Timeline *timeline, int part);
