/* How bright a map's lightmaps are drawn. A radar must be as readable in a cellar as in the sun, so the range
 * of each map's light is narrowed until it is, and all maps get about the same brightness. */
#pragma once

#include "render/map/raster/swatch.h"

enum { LIGHT_LEVELS = 256 };

typedef struct {
    double area[LIGHT_LEVELS];      /* by the light that falls on it */
    double reflected[LIGHT_LEVELS]; /* the same, weighted by the luma of its texture */
} LightMeter;

typedef struct {
    float factors[LIGHT_LEVELS];
    float unlit; /* for a face without a lightmap */
} LightCurve;

/* Brightens a dark texture and dims a bright one. */
float texture_gain(Rgba mean_colour);

void light_meter_add(LightMeter *meter, const Lightmap *light, float area, Rgba mean_colour);
LightCurve light_curve_for(const LightMeter *meter);
