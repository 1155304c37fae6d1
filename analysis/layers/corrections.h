/* What a map's author says about its layers: the contents of overviews/MAP_layers.txt.
 *
 * Ranges and boxes include their minimum and exclude their maximum. A parsed file is valid: height ranges
 * do not overlap, nor do regions of different layers. */
#pragma once

#include "base/vec.h"

#include <glib.h>

#define CORRECTIONS_ENDING "_layers.txt"

enum { NOT_CORRECTED = -1 };

typedef struct {
    char *name;
    float min_z, max_z;
} CorrectedLayer;

typedef struct {
    int layer; /* an index into Corrections.layers */
    Box box;
} CorrectedRegion;

typedef struct {
    char *path;
    CorrectedLayer *layers; /* in the file's order */
    CorrectedRegion *regions;
    Box *hides;
    size_t layer_count, region_count, hide_count;
} Corrections;

/* An error reads "PATH:LINE: cause". */
Corrections *corrections_parse(const char *path, const char *text, size_t size, GError **error);
void corrections_free(Corrections *corrections);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corrections, corrections_free)

/* The index of the declared layer that a point of a support belongs to: a region beats a height range.
 * NOT_CORRECTED if neither covers it, or if `corrections` is NULL. */
int corrections_layer_at(const Corrections *corrections, Vec3 point);
