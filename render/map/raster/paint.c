#include "render/map/raster/paint.h"

#include "render/map/raster/exposure.h"

#define LIQUID_MAX_OPACITY 0.7F
#define GLASS_MIN_OPACITY 0.25F
#define UNKNOWN_GRATE_OPACITY 0.7F

/* A layer that is nearly level would turn each kerb into the whole range of brightness. */
#define FLAT_MIN_RANGE_UNITS 96.0F

enum { MAX_TEXELS = 1 << 25 };

static const Rgba FLAT_LOW = {0.23F, 0.23F, 0.235F, 1}, FLAT_HIGH = {0.47F, 0.47F, 0.475F, 1};
static const Rgba FLAT_WATER = {0.19F, 0.25F, 0.26F, 1};

static const Rgba FLAT_OUTLINE = {0.66F, 0.66F, 0.67F, 1}, TEXTURED_OUTLINE = {0.52F, 0.53F, 0.55F, 1};

struct Paints {
    const Bsp *bsp;
    const Mesh *mesh;
    const Layers *layers;
    Swatch **swatches; /* two for each texture: whole, and with holes; NULL when flat */
    Exposure exposure;
    Texels *lights; /* by face */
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
        if (texel_count > MAX_TEXELS)
            texture.pixels = NULL;
        *slot = swatch_new(&texture, (slot - paints->swatches) % 2);
    }
}

static Exposure expose(const Paints *paints)
{
    g_autofree LightMeter *meter = g_new0(LightMeter, 1);
    for (guint i = 0; i < paints->mesh->surfaces->len; i++) {
        const Surface *surface = &g_array_index(paints->mesh->surfaces, Surface, i);
        Polygon polygon;
        mesh_polygon(paints->mesh, surface, &polygon);
        const Rgba mean_colour = swatch_mean(*swatch_slot(paints, surface));
        light_meter_add(meter, &surface->face->light, polygon_area(&polygon), mean_colour);
    }
    return exposure_for(meter);
}

static Texels bake_light(const Lightmap *light, const Exposure *exposure)
{
    const Texels baked = light->rgb ? texels_new(light->width, light->height) : texels_new(1, 1);
    const uint8_t *rgb = light->rgb;
    for (int y = 0; y < baked.height; y++)
        for (int x = 0; x < baked.width; x++) {
            Rgba factors = floats_all(exposure->unlit_factor);
            for (int channel = 0; rgb && channel < ALPHA; channel++)
                factors[channel] = exposure->light_factors[*rgb++];
            texels_row(&baked, y)[x] = pixel_of(floats_within(factors * (NEUTRAL_LIGHT_BYTE / 255), 0, 1));
        }
    return baked;
}

static void bake_lights(Paints *paints)
{
    paints->exposure = expose(paints);
    paints->lights = g_new0(Texels, paints->bsp->face_count);
    size_t texel_count = 0;
    for (guint i = 0; i < paints->mesh->surfaces->len; i++) {
        const Surface *surface = &g_array_index(paints->mesh->surfaces, Surface, i);
        Texels *baked = &paints->lights[surface->face - paints->bsp->faces];
        if (baked->texels)
            continue;
        const Lightmap light = texel_count > MAX_TEXELS ? (Lightmap){0} : surface->face->light;
        *baked = bake_light(&light, &paints->exposure);
        texel_count += (size_t)baked->width * (size_t)baked->height;
    }
}

Paints *paints_new(const Bsp *bsp, const Mesh *mesh, const Layers *layers, MapMode mode)
{
    Paints *paints = g_new(Paints, 1);
    *paints = (Paints){.bsp = bsp, .mesh = mesh, .layers = layers};
    if (mode != MAP_FLAT) {
        make_swatches(paints);
        bake_lights(paints);
    }
    return paints;
}

void paints_free(Paints *paints)
{
    if (!paints)
        return;
    for (size_t i = 0; paints->swatches && i < 2 * paints->bsp->texture_count; i++)
        swatch_free(paints->swatches[i]);
    for (size_t i = 0; paints->lights && i < paints->bsp->face_count; i++)
        g_free(paints->lights[i].texels);
    g_free(paints->lights);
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

static Gradient rescaled(Gradient gradient, float factor, float shift)
{
    return (Gradient){gradient.at_origin * factor + shift, gradient.per_x * factor, gradient.per_y * factor};
}

static Gradient height_share_of(const Paints *paints, const Facet *facet)
{
    const Layer *layer = paints->layers ? layers_get(paints->layers, facet->surface->layer) : NULL;
    const float low = layer ? layer->min_height : paints->mesh->bounds.min.z;
    const float high = layer ? layer->max_height : paints->mesh->bounds.max.z;
    const float range = greater(high - low, FLAT_MIN_RANGE_UNITS);
    return rescaled(facet->z, 1 / range, 0.5F - (low + high) / 2 / range);
}

static Mapping map_texture(const Swatch *swatch, const Facet *facet)
{
    const Texels *level = swatch_level(
        swatch, greater(hypotf(facet->s.per_x, facet->s.per_y), hypotf(facet->t.per_x, facet->t.per_y)));
    return (Mapping){level, rescaled(facet->s, (float)level->width / (float)swatch->levels[0].width, -0.5F),
                     rescaled(facet->t, (float)level->height / (float)swatch->levels[0].height, -0.5F)};
}

static Mapping map_light(const Texels *baked, const Facet *facet)
{
    const Lightmap *light = &facet->surface->face->light;
    return (Mapping){baked, rescaled(facet->s, 1.0F / LIGHT_SAMPLE_TEXELS, (float)-light->first_s),
                     rescaled(facet->t, 1.0F / LIGHT_SAMPLE_TEXELS, (float)-light->first_t)};
}

Paint paints_for(const Paints *paints, const Facet *facet)
{
    Paint paint = {.brightness = facet->brightness, .opacity = opacity_of(facet)};
    if (paints->swatches) {
        paint.texture = map_texture(*swatch_slot(paints, facet->surface), facet);
        paint.compression = paints->exposure.compression;
        paint.light = map_light(&paints->lights[facet->surface->face - paints->bsp->faces], facet);
    } else {
        paint.low = facet->liquid ? FLAT_WATER : FLAT_LOW;
        paint.high = facet->liquid ? FLAT_WATER : FLAT_HIGH;
        paint.height_share = height_share_of(paints, facet);
    }
    return paint;
}
