/* A place for a banner where it covers no site. */
#pragma once

#include "render/view/viewport.h"

/* The HUD's banner, moved within the map's area. */
Rect banner_place(const Viewport *viewport, const Panes *panes);
