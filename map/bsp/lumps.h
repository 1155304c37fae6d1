/* The parts of a BSP file, for its readers. */
#pragma once

#include "map/bsp.h"

typedef enum {
    LUMP_ENTITIES,
    LUMP_PLANES,
    LUMP_TEXTURES,
    LUMP_VERTICES,
    LUMP_VISIBILITY,
    LUMP_NODES,
    LUMP_TEXINFO,
    LUMP_FACES,
    LUMP_LIGHTING,
    LUMP_CLIPNODES,
    LUMP_LEAVES,
    LUMP_MARKS,
    LUMP_EDGES,
    LUMP_SURFEDGES,
    LUMP_MODELS,
    LUMP_COUNT,
} Lump;

/* A lump that lies outside the file is empty and overrun. */
typedef struct {
    Reader of[LUMP_COUNT];
} Lumps;

size_t lump_count(const Lumps *lumps, Lump lump);

/* Empty and overrun if there is no such record. */
Reader lump_record(const Lumps *lumps, Lump lump, size_t index);

/* False unless the plane exists and is sane. */
bool lump_plane(const Lumps *lumps, size_t index, Vec3 *normal, float *distance);

/* Fills Bsp.faces and Bsp.corners, once the textures are there. Returns how many faces are usable. */
size_t faces_read(Bsp *bsp, const Lumps *lumps);

/* Fills Bsp.models and their trees, once the faces are there. */
void models_read(Bsp *bsp, const Lumps *lumps);
