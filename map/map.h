/* A map as far as the game folders hold it. Any of its parts may be missing. Read-only once loaded. */
#pragma once

#include "base/vec.h"

#include <glib.h>

typedef struct Bsp Bsp;
typedef struct Overview Overview;
typedef struct Nav Nav;

typedef struct {
    char *name;
    Bsp *bsp;
    Overview *overview;
    Nav *nav;
    GPtrArray *warnings; /* of char *, for the user */
} Map;

void map_free(Map *map);

/* The nav mesh's name for the spot, such as "BombsiteA"; NULL if none. */
const char *map_place_at(const Map *map, Vec3 feet);
