/* Compiles a small BSP from boxes: one hall, 2048 units each way with its floor at z 0, and blocks in it. */
#pragma once

#include "map/bsp.h"

#define HALL_UNITS 2048.0F

/* A player who starts in the hall's south-western corner. */
#define SPAWN_IN_CORNER "{\"classname\" \"info_player_start\" \"origin\" \"64 64 40\"}\n"

typedef struct {
    Box blocks[24];       /* part of the world; the list ends at the first without volume */
    Box models[4];        /* "*1" and on, likewise */
    const char *entities; /* after worldspawn */
} BlockMap;

/* Every face wears the texture "floor", which is not embedded, and has no lightmap. */
GByteArray *block_map_compile(const BlockMap *map);

/* Takes over the bytes. Fails the test if they are refused. */
Bsp *block_map_parse(GByteArray *bytes);

Bsp *block_map_bsp(const BlockMap *map);

/* Where a lump of a compiled map starts, for a test that damages it. */
uint8_t *block_map_lump(GByteArray *bytes, int lump);
