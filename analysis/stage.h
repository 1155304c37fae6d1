/* A stage is one map with all that is worked out from it: its layers, zones and places. It is read-only once
 * built. */
#pragma once

#include "analysis/layers/layers.h"

/* Another floor is further away than its height says: the way there is by stairs. */
#define HEIGHT_WEIGHT 3.0F

typedef enum { ZONE_BOMB_SITE, ZONE_RESCUE } ZoneKind;

typedef struct {
    ZoneKind kind;
    char letter; /* 0 unless it is known */
    Box bounds;
    Vec3 middle;   /* on the floor of its main layer, if that has one there */
    int layer;     /* the main one */
    bool *touched; /* by layer; NULL without layers */
} Zone;

typedef struct {
    Map *map;
    Layers *layers; /* NULL if they cannot be worked out */
    Zone *zones;
    size_t zone_count;
    bool rules_out_vip;       /* the BSP is there, and has no safety zone for one */
    Corrections *corrections; /* NULL unless a valid file was applied */
    char *failure;            /* why there are no layers */
    const char *found_near;   /* interned: the demo around which its files were looked for; may be NULL */
    double load_ms, analysis_ms;
} Stage;

/* Never fails: what the user should know is in the map's warnings. `corrections_path` may be NULL. */
Stage *stage_new(const GameFolders *game, const MapRequest *request, const char *corrections_path);

/* For a map's name or the path of a BSP, as a user gives it. Fails if there is no such map. */
Stage *stage_open(const char *map, const char *const *game_folders, const char *corrections_path,
                  GError **error);

void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* The name of the map in a file such as "de_nuke.bsp" or "de_nuke.bsp.bz2"; NULL for any other file. */
char *map_name_of_file(const char *path);

/* NO_LAYER without layers. */
int stage_layer_at(const Stage *stage, Vec3 feet);

bool stage_zone_touches(const Stage *stage, const Zone *zone, int layer);

/* The bomb site at or near this spot; NULL if none. */
const Zone *stage_site_near(const Stage *stage, Vec3 position);
