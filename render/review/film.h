/* A story's scenes, sampled for the page. It holds nothing that the scenes do not. */
#pragma once

#include "analysis/scene/layer_cover.h"
#include "analysis/scene/scene_source.h"

#include <jansson.h>

enum { FILM_SAMPLES_PER_SECOND = 10 };

/* `storeys` is NULL for a map without floors. */
json_t *film_record(const SceneSource *story, const LayerCover *storeys, Span span);

/* The names of the fields in each kind of series, and of the values of enumerations. */
json_t *film_legend(void);
