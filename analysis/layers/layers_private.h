/* What Layers is made of, for the files that build it and look things up in it. */
#pragma once

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/mesh/mesh.h"

struct Layers {
    const Bsp *bsp;
    Grid grid;
    Layer *layers;
    int count;
    GArray *transitions, *shafts, *conflicts;
    Mesh mesh;
    LayerFacts facts;
};

/* The support that these feet stand on or would fall onto; NULL if none. */
const Tile *layers_tile_under(const Layers *layers, Vec3 feet);
