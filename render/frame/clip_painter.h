/* Paints clips of one recording, each with its caption and a camera of its own. */
#pragma once

#include "analysis/scene/clip.h"
#include "render/frame/frame_renderer.h"

/* Clips of one recording that follow each other in a video. */
typedef struct {
    const SceneSource *source;
    const Look *look;
    const FrameRenderer *renderer;
    const Clip *clips;
    const EditList *edits; /* of their spans */
    int64_t first_frame;
} ClipRun;

/* Borrows all of it. */
FramePainter *clip_painter_new(const ClipRun *run);
