/* A story in a look: the radar picture at any moment. Read-only once built, so threads may share it. */
#pragma once

#include "analysis/scene/cut_list.h"
#include "analysis/scene/scene_source.h"
#include "render/draw/look.h"
#include "render/video/video.h"

typedef struct Show Show;

/* Borrows the story and the look, and adds what the user should know to `warnings`. */
Show *show_new(const Story *story, const Look *look, GPtrArray *warnings);
void show_free(Show *show);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Show, show_free)

/* A new image of one moment. */
cairo_surface_t *show_still(const Show *show, double time);

/* A show played along a reel. */
typedef struct {
    FrameSource source;
    const Show *show;
    const Reel *reel;
} Screening;

Screening show_screening(const Show *show, const Reel *reel);
