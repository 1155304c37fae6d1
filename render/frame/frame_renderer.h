/* A scene source in a look: the radar picture at any moment. Read-only once built, so threads may share it.
 */
#pragma once

#include "analysis/scene/edit_list.h"
#include "analysis/scene/scene_source.h"
#include "render/draw/look.h"
#include "render/video/video.h"
#include "render/view/viewport.h"

typedef struct FrameRenderer FrameRenderer;

/* Borrows the source and the look, and adds what the user should know to `warnings`. */
FrameRenderer *frame_renderer_new(const SceneSource *source, const Look *look, GPtrArray *warnings);
void frame_renderer_free(FrameRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FrameRenderer, frame_renderer_free)

const Viewport *frame_renderer_viewport(const FrameRenderer *renderer, const Stage *stage);

/* A new image of one moment. */
cairo_surface_t *frame_renderer_still(const FrameRenderer *renderer, double time);

/* A renderer played along an edit list. */
typedef struct {
    FrameSource source;
    const FrameRenderer *renderer;
    const EditList *edits;
} EditListFrames;

EditListFrames frame_renderer_play(const FrameRenderer *renderer, const EditList *edits);
