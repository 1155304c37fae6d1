/* How bright a map is drawn. A radar must be as readable in a cellar as in the sun, so each map's range is
 * narrowed until it is, first in its light and then in the lit colours, and all maps come out about as
 * bright. */
#pragma once

#include "render/map/raster/swatch.h"

enum { LIGHT_LEVELS = 256, TEXTURE_LEVELS = 32 };

typedef struct {
    float area[LIGHT_LEVELS][TEXTURE_LEVELS]; /* by the luma of the light, and of the texture */
} LightMeter;

typedef struct {
    float light_factors[LIGHT_LEVELS]; /* by a lightmap's byte */
    float unlit_factor;                /* for a face without a lightmap */
    float compression;                 /* a lit colour is divided by 1 + compression * its luma */
} Exposure;

void light_meter_add(LightMeter *meter, const Lightmap *light, float area, Rgba mean_colour);
Exposure exposure_for(const LightMeter *meter);
