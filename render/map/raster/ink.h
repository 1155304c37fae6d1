/* The lines over the map: its outline, the edges where its height changes, and covered passages. */
#pragma once

#include "render/map/raster/band.h"

typedef enum { INK_NONE, INK_STEP, INK_DROP, INK_PASSAGE, INK_OUTLINE, INK_COUNT } Ink;

/* Fills `inks`, which has an Ink for each sample of the band. The outline lies outside the map. */
void ink_edges(const Band *band, uint8_t *inks);
