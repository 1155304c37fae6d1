/* Paints a recording that is still growing, frame after frame, on one thread. */
#pragma once

#include "analysis/scene/scene_source.h"
#include "render/draw/look.h"
#include "render/video/video.h"

typedef struct LiveRenderer LiveRenderer;

/* For one recording. Borrows the look. */
LiveRenderer *live_renderer_new(const Look *look);
void live_renderer_free(LiveRenderer *renderer);

/* Says that the next scenes come from a new source. */
void live_renderer_renew(LiveRenderer *renderer);

/* The scene, or with NULL an empty picture, under `warning` unless that is NULL. Adds to `warnings` what the
 * user should know of a new map. */
PaintedFrame live_renderer_paint(LiveRenderer *renderer, const Scene *scene, const char *warning,
                                 GPtrArray *warnings);
