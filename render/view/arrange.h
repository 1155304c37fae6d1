/* Fits a map and its insets into an area, as large as they go. */
#pragma once

#include "render/view/pane.h"

#define INSET_TITLE_HEIGHT 34.0

typedef struct {
    Panes panes;
    double up_degrees; /* the world direction that points up */
} Arrangement;

/* `cover` may be NULL. Each inset has room for its title above it. */
Arrangement arrange_panes(Rect area, Box map, const LayerCover *cover, double unit);
