/* A source's scenes, sampled for the page. It holds nothing that the scenes do not. */
#pragma once

#include "analysis/scene/layer_groups.h"
#include "analysis/scene/scene_source.h"

#include <jansson.h>

enum { SAMPLES_PER_SECOND = 10 };

/* `groups` is NULL for a map without floors. */
json_t *scene_samples_record(const SceneSource *source, const LayerGroups *groups, Span span);

/* The names of the fields in each kind of series, and of the values of enumerations. */
json_t *scene_samples_legend(void);
