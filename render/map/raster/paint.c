#include "render/map/raster/paint.h"

#define DARK_LIFT 0.17F

/* White and pure colours are left to the markers. */
#define HIGHLIGHT_KNEE 0.6F
#define HIGHLIGHT_LIMIT 0.9F
#define CHROMA_CALMING 0.45F

#define LIQUID_MAX_OPACITY 0.7F
#define GLASS_MIN_OPACITY 0.25F
#define UNKNOWN_GRATE_OPACITY 0.7F

/* A layer that is nearly level would turn each kerb into the whole range of brightness. */
#define FLAT_MIN_RANGE_UNITS 96.0F

enum { MAX_SWATCH_TEXELS = 1 << 25 };

static const Rgba FLAT_LOW = {0.20F, 0.25F, 0.33F, 1}, FLAT_HIGH = {0.60F, 0.67F, 0.75F, 1};
static const Rgba FLAT_WATER = {0.17F, 0.38F, 0.52F, 1};

static const Rgba FLAT_OUTLINE = {0.80F, 0.85F, 0.91F, 1}, TEXTURED_OUTLINE = {0.50F, 0.56F, 0.64F, 1};

struct Paints {
    const Bsp *bsp;
    const Mesh *mesh;
    const Layers *layers;
    Swatch **swatches; /* two for each texture: whole, and with holes; NULL when flat */
    LightCurve light_curve;
};

static Swatch **swatch_slot(const Paints *paints, const Surface *surface)
{
    const bool with_holes = surface->brush->cut_out && surface->face->texture->kind == TEXTURE_HOLED;
    return &paints->swatches[2 * (surface->face->texture - paints->bsp->textures) + with_holes];
}

static void make_swatches(Paints *paints)
{
    paints->swatches = g_new0(Swatch *, 2 * paints->bsp->texture_count);
    size_t texel_count = 0;
    for (guint i = 0; i < paints->mesh->surfaces->len; i++) {
        const Surface *surface = &g_array_index(paints->mesh->surfaces, Surface, i);
        Swatch **slot = swatch_slot(paints, surface);
        if (*slot)
            continue;
        Texture texture = *surface->face->texture;
        texel_count += (size_t)texture.width * (size_t)texture.height;
        if (texel_count > MAX_SWATCH_TEXELS)
            texture.pixels = NULL;
        *slot = swatch_new(&texture, (slot - paints->swatches) % 2);
    }
}

static Rgba light_at(const LightCurve *curve, const Lightmap *light, int column, int row)
{
    const uint8_t *rgb = light->rgb + 3 * ((size_t)row * (size_t)light->width + (size_t)column);
    return (Rgba){curve->factors[rgb[0]], curve->factors[rgb[1]], curve->factors[rgb[2]], 1};
}

static void expose(Paints *paints)
{
    LightMeter meter = {0};
    for (guint i = 0; i < paints->mesh->surfaces->len; i++) {
        const Surface *surface = &g_array_index(paints->mesh->surfaces, Surface, i);
        Polygon polygon;
        mesh_polygon(paints->mesh, surface, &polygon);
        const Rgba mean_colour = swatch_mean(*swatch_slot(paints, surface));
        light_meter_add(&meter, &surface->face->light, polygon_area(&polygon), mean_colour);
    }
    paints->light_curve = light_curve_for(&meter);
}

Paints *paints_new(const Bsp *bsp, const Mesh *mesh, const Layers *layers, MapMode mode)
{
    Paints *paints = g_new(Paints, 1);
    *paints = (Paints){.bsp = bsp, .mesh = mesh, .layers = layers};
    if (mode != MAP_FLAT) {
        make_swatches(paints);
        expose(paints);
    }
    return paints;
}

void paints_free(Paints *paints)
{
    if (!paints)
        return;
    for (size_t i = 0; paints->swatches && i < 2 * paints->bsp->texture_count; i++)
        swatch_free(paints->swatches[i]);
    g_free((gpointer)paints->swatches);
    g_free(paints);
}

Rgba paints_outline(const Paints *paints)
{
    return paints->swatches ? TEXTURED_OUTLINE : FLAT_OUTLINE;
}

static float opacity_of(const Facet *facet)
{
    const Surface *surface = facet->surface;
    const float opacity = greater(surface->brush->opacity, GLASS_MIN_OPACITY);
    if (facet->liquid)
        return lesser(opacity, LIQUID_MAX_OPACITY);
    return facet->see_through && surface->brush->cut_out && !surface->face->texture->pixels
               ? UNKNOWN_GRATE_OPACITY
               : opacity;
}

static Gradient height_share_of(const Paints *paints, const Facet *facet)
{
    const Layer *layer = paints->layers ? layers_get(paints->layers, facet->surface->layer) : NULL;
    const float low = layer ? layer->min_height : paints->mesh->bounds.min.z;
    const float high = layer ? layer->max_height : paints->mesh->bounds.max.z;
    const float range = greater(high - low, FLAT_MIN_RANGE_UNITS);
    return (Gradient){(facet->z.at_origin - (low + high) / 2) / range + 0.5F, facet->z.per_x / range,
                      facet->z.per_y / range};
}

Paint paints_for(const Paints *paints, const Facet *facet)
{
    Paint paint = {.facet = facet, .light_curve = &paints->light_curve, .opacity = opacity_of(facet)};
    if (paints->swatches) {
        const float texels_per_pixel =
            greater(hypotf(facet->s.per_x, facet->s.per_y), hypotf(facet->t.per_x, facet->t.per_y));
        paint.texture = swatch_level(*swatch_slot(paints, facet->surface), texels_per_pixel);
        const float gain = texture_gain(swatch_mean(*swatch_slot(paints, facet->surface)));
        paint.gain = (Rgba){gain, gain, gain, 1};
    } else {
        paint.low = facet->liquid ? FLAT_WATER : FLAT_LOW;
        paint.high = facet->liquid ? FLAT_WATER : FLAT_HIGH;
        paint.height_share = height_share_of(paints, facet);
    }
    return paint;
}

static float clamped(float value, float most)
{
    return lesser(greater(value, 0), most);
}

static Rgba sample_light(const LightCurve *curve, const Lightmap *light, float s, float t)
{
    if (!light->rgb)
        return (Rgba){curve->unlit, curve->unlit, curve->unlit, 1};
    const float across = clamped(s / LIGHT_SAMPLE_TEXELS - (float)light->first_s, (float)light->width - 1);
    const float down = clamped(t / LIGHT_SAMPLE_TEXELS - (float)light->first_t, (float)light->height - 1);
    const int left = (int)across, top = (int)down;
    const int right = MIN(left + 1, light->width - 1), bottom = MIN(top + 1, light->height - 1);
    const Rgba upper =
        rgba_mix(light_at(curve, light, left, top), light_at(curve, light, right, top), across - (float)left);
    const Rgba lower = rgba_mix(light_at(curve, light, left, bottom), light_at(curve, light, right, bottom),
                                across - (float)left);
    return rgba_mix(upper, lower, down - (float)top);
}

/* Lifts the shadows, and rolls highlights and strong colours off without changing their hue. */
static Rgba tone(Rgba colour)
{
    const float opacity = colour[ALPHA], luma = rgba_luma(colour);
    const float peak = greater(colour[0], greater(colour[1], colour[2]));
    const float kept_chroma = 1 / (1 + CHROMA_CALMING * (peak - luma));
    const float calmed_peak = luma + (peak - luma) * kept_chroma;
    const float over = greater(calmed_peak - HIGHLIGHT_KNEE, 0);
    const float dimming =
        1 - over * over / ((over + HIGHLIGHT_LIMIT - HIGHLIGHT_KNEE) * (over + HIGHLIGHT_KNEE));
    const float darkness = greater(1 - 2 * luma, 0);
    colour = (luma + (colour - luma) * kept_chroma) * dimming;
    colour += (opacity - colour) * (DARK_LIFT * darkness * darkness);
    colour[ALPHA] = opacity;
    return colour;
}

void paint_pixels(const Paint *paint, int x, int y, int count, Rgba *colours)
{
    const Facet *facet = paint->facet;
    const Lightmap light = facet->surface->face->light;
    const Rgba scale = (Rgba){facet->brightness, facet->brightness, facet->brightness, 1} * paint->opacity;
    const float row = (float)y + 0.5F;
    for (int i = 0; i < count; i++) {
        const float column = (float)(x + i) + 0.5F;
        if (paint->texture) {
            const float s = gradient_at(facet->s, column, row), t = gradient_at(facet->t, column, row);
            colours[i] = tone(swatch_sample(paint->texture, s, t) * paint->gain *
                              sample_light(paint->light_curve, &light, s, t)) *
                         scale;
        } else {
            colours[i] =
                rgba_mix(paint->low, paint->high, clamped(gradient_at(paint->height_share, column, row), 1)) *
                scale;
        }
    }
}
