/* The shape of the main picture: where it is empty, and which of its ends may give way. */
#pragma once

#include "analysis/scene/layer_groups.h"

typedef struct {
    Box bounds;
    Box core;       /* without the long, narrow ends that hold no site, such as spawn corridors */
    GArray *ground; /* of Box, which cover all that is drawn; NULL if that may be anywhere in the bounds */
} Footprint;

Footprint footprint_of_box(Box bounds);

/* Of the main group's picture. It need not reach what only an inset has to show. */
Footprint footprint_new(const Stage *stage, const LayerGroups *groups, float margin);
void footprint_clear(Footprint *footprint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Footprint, footprint_clear)
