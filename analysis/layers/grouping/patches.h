/* The tiles that players get to, in connected patches of about one height. No patch lies over itself. */
#pragma once

#include "analysis/layers/corrections.h"
#include "analysis/layers/ground/grid.h"

typedef struct {
    int correction; /* the declared layer that it belongs to, or NOT_CORRECTED */
    uint32_t tile_count, floor_count;
    double height_sum;
} Patch;

typedef enum { CONTACT_STRIDE, CONTACT_LEAP, CONTACT_NONE } Contact;

typedef struct {
    uint32_t a, b;
    Contact contact;
} Border;

typedef struct {
    uint32_t *of_tile; /* meaningless for a tile out of reach */
    GArray *patches;   /* of Patch */
    GArray *borders;   /* of Border; a pair of patches may come more than once */
} Patches;

/* Also sets each tile's `corrected` and `level`. */
Patches patches_find(Grid *grid, const Corrections *corrections);
void patches_clear(Patches *patches);
