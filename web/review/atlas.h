/* One map for the page: pictures of its floors, its zones, its walls and where one can walk. */
#pragma once

#include "analysis/scene/layer_cover.h"
#include "web/review/review.h"

#include <jansson.h>

/* `cover` is NULL for a map without floors. */
json_t *atlas_describe(const Replay *replay, const Stage *stage, const LayerCover *cover,
                       const ReviewOptions *options, GPtrArray *warnings);
