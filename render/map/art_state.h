/* What the layer dump tells about a map's pictures. */
#pragma once

#include "render/map/art.h"

typedef struct {
    MapPicture picture;
    bool valid;
    uint64_t last_use; /* counts the requests for an image */
} CacheSlot;

/* What the pictures are made from: "layers", "whole_map", "overview" or "walked". */
const char *map_art_source(const MapArt *art);

/* A new array of CacheSlot. */
GArray *map_art_cache(MapArt *art);
