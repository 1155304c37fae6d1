/* Many rounds of one side played at once, so that habits stand out. */
#pragma once

#include "analysis/scene/edit_list.h"
#include "analysis/scene/round_set.h"
#include "render/draw/look.h"
#include "render/video/video.h"

typedef struct RoundSetRenderer RoundSetRenderer;

/* Borrows the set, which has at least one round, and the look. */
RoundSetRenderer *round_set_renderer_new(const RoundSet *set, const Look *look, Playback playback,
                                         GPtrArray *warnings);
void round_set_renderer_free(RoundSetRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoundSetRenderer, round_set_renderer_free)

const FrameSource *round_set_renderer_source(const RoundSetRenderer *renderer);

/* The frame so many seconds into the rounds; destroy it. */
cairo_surface_t *round_set_renderer_still(const RoundSetRenderer *renderer, double elapsed);
