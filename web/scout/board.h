/* One map as the report draws it: a picture from above, with each floor that it hides laid out beside it. */
#pragma once

#include "analysis/scouting/dossier.h"

#include <jansson.h>

typedef struct Board Board;

typedef struct {
    int x, y; /* in the picture's pixels */
    int panel;
} BoardPoint;

/* Borrows the map. Adds what the user should know to `warnings`. */
Board *board_new(const ScoutedMap *map, GPtrArray *warnings);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

/* On the panel that shows this spot's floor. */
BoardPoint board_point(const Board *board, Spot spot);

/* On a given panel, whatever its floor. */
BoardPoint board_point_on(const Board *board, int panel, Vec3 position);

/* Its picture and size, its panels' titles and its sites. */
json_t *board_describe(const Board *board);
