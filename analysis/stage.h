/* One map with all that is worked out from it. Read-only once built. */
#pragma once

#include "analysis/layers/layers.h"

typedef enum { ZONE_BOMB_SITE, ZONE_RESCUE } ZoneKind;

typedef struct {
    ZoneKind kind;
    char letter; /* 0 unless it is known */
    Box bounds;
    int layer; /* the main one */
} Zone;

typedef struct {
    Map *map;
    Layers *layers; /* NULL if they cannot be worked out */
    Zone *zones;
    size_t zone_count;
} Stage;

void stage_free(Stage *stage);

/* NO_LAYER without layers. */
int stage_layer_at(const Stage *stage, Vec3 feet);

bool stage_zone_touches(const Stage *stage, const Zone *zone, int layer);

/* The bomb site at or near this spot; NULL if none. */
const Zone *stage_site_near(const Stage *stage, Vec3 position);
