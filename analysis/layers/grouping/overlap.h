/* Where floors lie above one another. */
#pragma once

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/layers.h"

/* Floors that overlap over this much connected area are different layers. */
enum { OVERLAP_MIN_AREA = 131072, OVERLAP_MIN_CELLS = OVERLAP_MIN_AREA / (int)CELL_AREA };

/* A search for connected cells. Embed it as the first member of what `holds` needs to know. */
typedef struct RegionSearch RegionSearch;
struct RegionSearch {
    const Grid *grid;
    bool (*holds)(RegionSearch *search, int cell);
    uint32_t *visits, visit; /* by cell: the last search that met it */
    GArray *cells;           /* of int: the region found last */
};

RegionSearch region_search_new(const Grid *grid, bool (*holds)(RegionSearch *search, int cell));
void region_search_clear(RegionSearch *search);

/* Forgets which cells were met. */
void region_search_restart(RegionSearch *search);

/* The number of cells in the region around this one, stopping once past `limit`; 0 if it was met before. */
size_t region_search_from(RegionSearch *search, int cell, size_t limit);

/* Fills in the facts about overlap, whatever the layers. */
void overlap_measure(const Grid *grid, LayerFacts *facts);

/* An array of Conflict. Sets `in_conflict` on their tiles. */
GArray *overlap_find_conflicts(Grid *grid, int layer_count);
