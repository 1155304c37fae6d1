/* Which floors of a map are played on, and what of each a picture from above hides. */
#pragma once

#include "analysis/scene/scene.h"

/* The part of one floor that lies under higher ones. */
typedef struct {
    int layer;
    Box bounds;
    int seconds;       /* that people spent there */
    bool has_landmark; /* a site or a spawn */
} CoveredPart;

typedef struct {
    const Layers *layers;
    bool *played;         /* by layer */
    CoveredPart *covered; /* highest first */
    size_t covered_count;
} LayerCover;

/* A floor with a site or a spawn counts as played, and with no spots every floor does. At most
 * `most_covered` parts are kept: those with a site or a spawn, then the busiest. */
LayerCover *layer_cover_new(const Layers *layers, const GArray *spots, size_t most_covered);
void layer_cover_free(LayerCover *cover);

/* Whether a higher played floor hides this spot. */
bool layer_cover_hides(const LayerCover *cover, Spot spot);

/* Whether this spot is on a floor that is not played on, above one that is. */
bool layer_cover_is_roof(const LayerCover *cover, Spot spot);
