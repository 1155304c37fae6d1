#include "render/map/raster/exposure.h"

#include <float.h>

/* Shade is the darkest tenth of a map, and full light the brightest quarter. */
#define SHADE_SHARE 0.1
#define FULL_LIGHT_SHARE 0.75
#define WANTED_SHADE_FACTOR 0.55F
#define LEAST_GAMMA 0.16F
#define MOST_GAMMA 0.75F

/* Keeps the curve from being so steep near black that single levels show as bands. */
#define STRAY_LIGHT_LEVELS 5.0F

#define WANTED_MEAN_LUMA 0.47F
#define LEAST_EXPOSURE 0.85F
#define MOST_EXPOSURE 2.0F

/* A texture outside the calm range is drawn this share of the way into it, in ratio. */
#define TEXTURE_LEVELLING 0.7F
#define CALM_MIN_LUMA 0.37F
#define CALM_MAX_LUMA 0.58F
#define DARKEST_LEVELLED_LUMA 0.13F

static float within(float value, float least, float most)
{
    return lesser(greater(value, least), most);
}

float texture_gain(Rgba mean_colour)
{
    const float luma =
        greater(rgba_luma(mean_colour) / greater(mean_colour[ALPHA], FLT_EPSILON), DARKEST_LEVELLED_LUMA);
    return powf(within(luma, CALM_MIN_LUMA, CALM_MAX_LUMA) / luma, TEXTURE_LEVELLING);
}

void light_meter_add(LightMeter *meter, const Lightmap *light, float area, Rgba mean_colour)
{
    enum { MOST_READINGS = 64 };
    const size_t count = light->rgb ? (size_t)light->width * (size_t)light->height : 0;
    const size_t stride = count / MOST_READINGS + 1;
    const float area_each = area * (float)stride / (float)MAX(count, 1);
    const float luma = rgba_luma(mean_colour) * texture_gain(mean_colour);
    for (size_t i = 0; i < count; i += stride) {
        const uint8_t *rgb = light->rgb + 3 * i;
        const size_t level = (size_t)rgba_luma((Rgba){rgb[0], rgb[1], rgb[2], 0});
        meter->area[level] += area_each;
        meter->reflected[level] += area_each * luma;
    }
}

static float light_at_share(const LightMeter *meter, double area)
{
    int level = 0;
    while (level < LIGHT_LEVELS - 1 && (area -= meter->area[level]) > 0)
        level++;
    return (float)level + STRAY_LIGHT_LEVELS;
}

LightCurve light_curve_for(const LightMeter *meter)
{
    LightCurve curve = {.unlit = 1};
    double area = 0, reflected = 0;
    for (int i = 0; i < LIGHT_LEVELS; i++)
        area += meter->area[i];
    const float shade = light_at_share(meter, area * SHADE_SHARE),
                full = light_at_share(meter, area * FULL_LIGHT_SHARE);
    const float gamma = shade < full
                            ? within(logf(WANTED_SHADE_FACTOR) / logf(shade / full), LEAST_GAMMA, MOST_GAMMA)
                            : MOST_GAMMA;
    for (int i = 0; i < LIGHT_LEVELS; i++) {
        curve.factors[i] = powf(((float)i + STRAY_LIGHT_LEVELS) / full, gamma);
        reflected += meter->reflected[i] * curve.factors[i];
    }
    if (reflected > 0)
        curve.unlit = within((float)(WANTED_MEAN_LUMA * area / reflected), LEAST_EXPOSURE, MOST_EXPOSURE);
    for (int i = 0; i < LIGHT_LEVELS; i++)
        curve.factors[i] *= curve.unlit;
    return curve;
}
