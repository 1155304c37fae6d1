/* What lies under and around the markers of a pane: the map, its zones, and the pane's frame. */
#pragma once

#include "render/draw/pen.h"
#include "render/view/viewport.h"

/* The first thing in a frame. */
void backdrop_clear(Pen *pen);

/* Draws the pane's map, and limits what follows to the pane. */
void backdrop_open(Pen *pen, const Viewport *viewport, const Panes *panes, const Pane *pane);

/* Lifts the limit and draws the pane's edge. */
void backdrop_close(Pen *pen, const Viewport *viewport, const Pane *pane);
