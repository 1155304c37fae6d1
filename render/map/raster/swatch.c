#include "render/map/raster/swatch.h"

/* Bilinear sampling stays calm up to about this many texels to a pixel. */
#define MAX_TEXELS_PER_PIXEL 1.5F

Texels texels_new(int width, int height)
{
    return (Texels){g_new0(Pixel, (size_t)(width + 1) * (size_t)(height + 1)), width, height};
}

/* A texture tiles, so the extra column and row repeat the first. */
static Texels tiled(Texels level)
{
    for (int y = 0; y < level.height; y++)
        texels_row(&level, y)[level.width] = texels_row(&level, y)[0];
    memcpy(texels_row(&level, level.height), level.texels, (size_t)(level.width + 1) * sizeof(Pixel));
    return level;
}

/* Greys that differ a little by name, so that a road still parts from its pavement. */
static Texels stand_in(const Texture *texture)
{
    static const Pixel GREYS[] = {0xff7e8084, 0xff898781, 0xff73787f, 0xff90908e, 0xff807c76},
                       WATER = 0xff547a92;
    const Texels level = texels_new(1, 1);
    /* Frames of an animation or of a random tiling, as in "-1road", are one material. */
    const char *material = texture->name + (texture->name[0] == '-' || texture->name[0] == '+' ? 2 : 0);
    level.texels[0] =
        texture->kind == TEXTURE_LIQUID ? WATER : GREYS[g_str_hash(material) % G_N_ELEMENTS(GREYS)];
    return tiled(level);
}

static Texels unpack(const Texture *texture, bool with_holes)
{
    Pixel palette[256];
    for (size_t i = 0; i < G_N_ELEMENTS(palette); i++)
        palette[i] = pixel_of_bytes(texture->palette[3 * i], texture->palette[3 * i + 1],
                                    texture->palette[3 * i + 2], 255);
    if (with_holes)
        palette[TEXTURE_HOLE_INDEX] = 0;
    const Texels level = texels_new(texture->width, texture->height);
    const uint8_t *index = texture->pixels;
    for (int y = 0; y < level.height; y++)
        for (int x = 0; x < level.width; x++)
            texels_row(&level, y)[x] = palette[*index++];
    return tiled(level);
}

/* Two channels at a time, with room between them for the sums. */
static Pixel mean_of_square(const Pixel *top, const Pixel *bottom)
{
    const Pixel mask = 0x00ff00ff, half = 0x00020002;
    Pixel mean = 0;
    for (int shift = 0; shift <= 8; shift += 8) {
        const Pixel sum = (top[0] >> shift & mask) + (top[1] >> shift & mask) + (bottom[0] >> shift & mask) +
                          (bottom[1] >> shift & mask);
        mean |= ((sum + half) / 4 & mask) << shift;
    }
    return mean;
}

static Texels halve(const Texels *from)
{
    const Texels level = texels_new((from->width + 1) / 2, (from->height + 1) / 2);
    for (int y = 0; y < level.height; y++)
        for (size_t x = 0; x < (size_t)level.width; x++)
            texels_row(&level, y)[x] =
                mean_of_square(texels_row(from, 2 * y) + 2 * x, texels_row(from, 2 * y + 1) + 2 * x);
    return tiled(level);
}

Swatch *swatch_new(const Texture *texture, bool with_holes)
{
    Swatch *swatch = g_new(Swatch, 1);
    Texels *level = swatch->levels;
    *level = texture->pixels ? unpack(texture, with_holes) : stand_in(texture);
    for (; level->width * level->height > 1; level++)
        level[1] = halve(level);
    swatch->level_count = (int)(level - swatch->levels) + 1;
    return swatch;
}

void swatch_free(Swatch *swatch)
{
    for (int i = 0; swatch && i < swatch->level_count; i++)
        g_free(swatch->levels[i].texels);
    g_free(swatch);
}

Rgba swatch_mean(const Swatch *swatch)
{
    return rgba_of(swatch->levels[swatch->level_count - 1].texels[0]);
}

const Texels *swatch_level(const Swatch *swatch, float texels_per_pixel)
{
    int level = 0;
    while (level < swatch->level_count - 1 && texels_per_pixel > MAX_TEXELS_PER_PIXEL * (float)(1 << level))
        level++;
    return &swatch->levels[level];
}
