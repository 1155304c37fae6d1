/* One map for the page: pictures of its floors, its zones, its walls and where one can walk. */
#pragma once

#include "analysis/scene/layer_cover.h"
#include "render/review/review.h"

#include <jansson.h>

/* `storeys` is NULL for a map without floors. */
json_t *atlas_describe(const Replay *replay, const Stage *stage, const LayerCover *storeys,
                       const ReviewOptions *options, GPtrArray *warnings);
