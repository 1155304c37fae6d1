/* Many rounds of one side played at once, so that habits stand out. */
#pragma once

#include "analysis/scene/cut_list.h"
#include "analysis/scene/takes.h"
#include "render/draw/look.h"
#include "render/video/video.h"

typedef struct Overlay Overlay;

/* Borrows the takes, of which there is at least one, and the look. */
Overlay *overlay_new(const Takes *takes, const Look *look, Pace pace, GPtrArray *warnings);
void overlay_free(Overlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overlay, overlay_free)

const FrameSource *overlay_source(const Overlay *overlay);
