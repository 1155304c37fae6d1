/* A map's floors, numbered from 0, lowest first. Read-only once built. */
#pragma once

#include "map/map.h"

enum { NO_LAYER = -1 };

typedef struct {
    char *name;
    float height; /* the typical one */
    float min_height, max_height;
    float area;
    Box bounds;
} Layer;

typedef struct Layers Layers;

typedef struct {
    int layer;
    float z;
} Floor;

void layers_free(Layers *layers);

int layers_count(const Layers *layers);
const Layer *layers_get(const Layers *layers, int layer);
Box layers_bounds(const Layers *layers);

/* The support under these feet, however far down; false if there is none. */
bool layers_floor_under(const Layers *layers, Vec3 feet, Floor *floor);

/* The layer of the support under these feet, else of the nearest one. */
int layers_layer_at(const Layers *layers, Vec3 feet);

/* The height of the layer's topmost support at this spot; false if it has none there. */
bool layers_height_at(const Layers *layers, int layer, Vec2 spot, float *z);

/* Whether these feet are in a passage under a bridge of their own layer. */
bool layers_in_passage(const Layers *layers, Vec3 feet);
