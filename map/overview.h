/* The authored top view of a map: overviews/MAP.txt and the BMP or TGA image that it names. */
#pragma once

#include "map/map.h"

#include <stdint.h>

struct Overview {
    float zoom;
    Vec2 origin; /* the world spot at the image's centre */
    bool rotated;
    char *image_name; /* as the file gives it; NULL if it gives none */
    char *image_path; /* filled in by whoever finds that file */
};

typedef struct {
    uint32_t *pixels; /* ARGB, top row first; the background is 0, all else opaque */
    int width, height;
} OverviewImage;

Overview *overview_parse(const char *text, size_t size, GError **error);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

/* Where a world spot lies in the image: (0, 0) is its top left corner and (1, 1) its bottom right. */
Vec2 overview_project(const Overview *overview, Vec2 spot);

/* The caller frees `image->pixels`. */
bool overview_image_decode(const uint8_t *data, size_t size, OverviewImage *image, GError **error);
bool overview_image_load(const Overview *overview, OverviewImage *image, GError **error);
