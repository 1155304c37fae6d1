/* A map as far as the game folders hold it. Any of its parts may be missing. Read-only once loaded. */
#pragma once

#include "base/vec.h"
#include "map/folders.h"

#include <stdint.h>

typedef struct Bsp Bsp;
typedef struct Overview Overview;
typedef struct Nav Nav;
typedef struct Places Places;

typedef struct {
    char *name;
    Bsp *bsp;
    Overview *overview;
    Nav *nav;
    Places *places;         /* added by whoever can tell that they fit */
    char *path;             /* of the BSP that was taken, or failed; NULL if none was found */
    char *failure;          /* why `bsp` is NULL */
    char *overview_failure; /* why `overview` is NULL */
    char *missing;          /* which WADs or textures the BSP lacks; NULL if none */
    bool other_version;     /* its CRC is not the one asked for */
    GPtrArray *warnings;    /* of char *, for the user */
} Map;

typedef struct {
    const char *name;
    const char *path; /* a BSP that the user named; NULL to look for `name` */
    bool has_crc;
    uint32_t crc;
    unsigned refused; /* how many copies of another version to pass over, because they did not fit */
} MapRequest;

/* Takes the copy with the wanted CRC, else the first other one. Never fails: `failure` and `warnings` tell
 * what is missing. */
Map *map_load(const GameFolders *game, const MapRequest *request);

void map_warn(Map *map, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool map_has_same_files(const Map *a, const Map *b);

/* Whether more was found of it. The wanted BSP is best, then another version, then only an overview. */
bool map_is_better(const Map *map, const Map *other);

void map_free(Map *map);

/* The spot's name in the places file, such as "Banana", else in the nav mesh; NULL if it has none. */
const char *map_place_at(const Map *map, Vec3 feet);
