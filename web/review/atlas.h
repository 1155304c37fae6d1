/* One map for the page: pictures of its floors, its zones, its walls and where one can walk. */
#pragma once

#include "analysis/scene/layer_groups.h"
#include "web/review/review.h"

#include <jansson.h>

/* `groups` is NULL for a map without floors. */
json_t *atlas_describe(const Replay *replay, const Stage *stage, const LayerGroups *groups,
                       const ReviewOptions *options, GPtrArray *warnings);
