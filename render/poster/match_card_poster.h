/* The card of a break as a picture of its own. */
#pragma once

#include "analysis/scene/scene_source.h"
#include "render/draw/look.h"

/* A new image of the match as it stands at that time, when a live round is decided. */
cairo_surface_t *match_card_poster(const SceneSource *source, const Look *look, double time);
