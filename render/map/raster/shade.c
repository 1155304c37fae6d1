#include "render/map/raster/shade.h"

#include "base/vectorised.h"

#define DARK_LIFT 0.17F

/* Light and colour are left to the markers. Faint tints keep the most of theirs, since they tell materials
 * apart, and strong ones, which would pass for a side's, the least. */
#define HIGHLIGHT_KNEE 0.42F
#define HIGHLIGHT_LIMIT 0.66F
#define CHROMA_KEPT 0.62F
#define CHROMA_CALMING 2.2F

/* Beyond this a float holds no fraction of a tile. */
#define MAX_TILES 4e6F

/* The variants of shade_run gain nothing from a helper that is compiled apart from them. */
#define INLINED static inline __attribute__((always_inline))

INLINED Floats gradient_along(Gradient gradient, Floats x, float y)
{
    return gradient.per_x * x + (gradient.at_origin + gradient.per_y * y);
}

INLINED Floats wrapped(Floats at, int size)
{
    const Floats tiles = floats_within(at * (1.0F / (float)size), -MAX_TILES, MAX_TILES);
    const Floats part = tiles - floats_of(ints_of(tiles) + (tiles < 0));
    return floats_within(part, 0, 1 - 1e-6F) * (float)size;
}

INLINED Floats blend_channel(const Ints corners[4], int shift, Floats across, Floats down)
{
    const Floats top =
        floats_mix(floats_of(corners[0] >> shift & 0xff), floats_of(corners[1] >> shift & 0xff), across);
    const Floats bottom =
        floats_mix(floats_of(corners[2] >> shift & 0xff), floats_of(corners[3] >> shift & 0xff), across);
    return floats_mix(top, bottom, down);
}

INLINED Ints gather(const Pixel *texels, Ints at)
{
    return (Ints){(int32_t)texels[at[0]], (int32_t)texels[at[1]], (int32_t)texels[at[2]],
                  (int32_t)texels[at[3]]};
}

/* Bilinear, from 0 to 255. */
INLINED Colours sample(const Texels *texels, Floats x, Floats y)
{
    const int stride = texels->width + 1;
    const Ints column = ints_of(x), row = ints_of(y), at = row * stride + column;
    const Ints corners[] = {gather(texels->texels, at), gather(texels->texels + 1, at),
                            gather(texels->texels + stride, at), gather(texels->texels + stride + 1, at)};
    const Floats across = x - floats_of(column), down = y - floats_of(row);
    return (Colours){blend_channel(corners, 16, across, down), blend_channel(corners, 8, across, down),
                     blend_channel(corners, 0, across, down), blend_channel(corners, 24, across, down)};
}

/* Lifts the shadows, and rolls highlights and strong colours off without changing their hue. */
INLINED Colours tone(Colours c)
{
    const Floats luma = LUMA(c.red, c.green, c.blue);
    const Floats chroma = floats_greater(c.red, floats_greater(c.green, c.blue)) - luma;
    const Floats kept_chroma = CHROMA_KEPT / (1 + CHROMA_CALMING * chroma);
    const Floats over = floats_greater(luma + chroma * kept_chroma - HIGHLIGHT_KNEE, floats_all(0));
    const Floats dimming =
        1 - over * over / ((over + (HIGHLIGHT_LIMIT - HIGHLIGHT_KNEE)) * (over + HIGHLIGHT_KNEE));
    const Floats darkness = floats_greater(1 - 2 * luma, floats_all(0)),
                 lift = DARK_LIFT * darkness * darkness;
    const Floats gain = kept_chroma * dimming * (1 - lift);
    const Floats grey = luma * (dimming * (1 - lift) - gain) + c.alpha * lift;
    return (Colours){c.red * gain + grey, c.green * gain + grey, c.blue * gain + grey, c.alpha};
}

INLINED Colours textured(const Paint *paint, Floats x, float y)
{
    const Mapping *t = &paint->texture, *l = &paint->light;
    const Colours texel = sample(t->texels, wrapped(gradient_along(t->across, x, y), t->texels->width),
                                 wrapped(gradient_along(t->down, x, y), t->texels->height));
    const Colours light =
        sample(l->texels, floats_within(gradient_along(l->across, x, y), 0, (float)l->texels->width - 1),
               floats_within(gradient_along(l->down, x, y), 0, (float)l->texels->height - 1));
    const Floats red = texel.red * light.red, green = texel.green * light.green,
                 blue = texel.blue * light.blue;
    const Floats unit = 1 / (255 * NEUTRAL_LIGHT_BYTE + paint->compression * LUMA(red, green, blue));
    return tone((Colours){red * unit, green * unit, blue * unit, texel.alpha * (1.0F / 255)});
}

INLINED Colours flat(const Paint *paint, Floats x, float y)
{
    const Floats share = floats_within(gradient_along(paint->height_share, x, y), 0, 1);
    const Rgba low = paint->low, range = paint->high - low;
    return (Colours){low[0] + range[0] * share, low[1] + range[1] * share, low[2] + range[2] * share,
                     floats_all(1)};
}

VECTORISED(void, shade_run, (const Paint *paint, int x, int y, int count, Pixel *pixels),
           (paint, x, y, count, pixels))
{
    typedef Pixel Pixels __attribute__((vector_size(sizeof(Ints))));
    const float alpha_scale = 255 * paint->opacity, scale = alpha_scale * paint->brightness,
                row = (float)y + 0.5F;
    for (int i = 0; i < count; i += QUAD) {
        const Floats columns = (Floats){0.5F, 1.5F, 2.5F, 3.5F} + (float)(x + i);
        const Colours c = paint->texture.texels ? textured(paint, columns, row) : flat(paint, columns, row);
        const Pixels packed = (Pixels)ints_of(c.alpha * alpha_scale + 0.5F) << 24 |
                              (Pixels)ints_of(c.red * scale + 0.5F) << 16 |
                              (Pixels)ints_of(c.green * scale + 0.5F) << 8 |
                              (Pixels)ints_of(c.blue * scale + 0.5F);
        memcpy(pixels + i, &packed, sizeof packed);
    }
}

void shade_pixels(const Paint *paint, int x, int y, int count, Pixel *pixels)
{
    shade_run(paint, x, y, count, pixels);
}
