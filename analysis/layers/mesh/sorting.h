/* Sorts a map's faces into the layers' images. */
#pragma once

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/mesh/mesh.h"

/* Also counts each Transition's surfaces, and the faces fit to stand on that no image shows. */
Mesh sort_faces(const Bsp *bsp, const Grid *grid, const Corrections *corrections, GArray *transitions,
                size_t *excluded_count);
