#include "render/map/raster/swatch.h"

/* Bilinear sampling stays calm up to about this many texels to a pixel. */
#define MAX_TEXELS_PER_PIXEL 1.5F

static SwatchLevel level_new(int width, int height, const SwatchLevel *full)
{
    return (SwatchLevel){g_malloc_n((size_t)width * (size_t)height, 4), width, height,
                         full ? (float)width / (float)full->width : 1,
                         full ? (float)height / (float)full->height : 1};
}

/* Greys that differ a little by name, so that a road still parts from its pavement. */
static SwatchLevel stand_in(const Texture *texture)
{
    static const uint8_t GREYS[][4] = {{150, 152, 156, 255},
                                       {162, 160, 154, 255},
                                       {138, 143, 150, 255},
                                       {170, 170, 168, 255},
                                       {152, 148, 142, 255}};
    static const uint8_t WATER[4] = {84, 122, 146, 255};
    const SwatchLevel level = level_new(1, 1, NULL);
    /* Frames of an animation or of a random tiling, as in "-1road", are one material. */
    const char *material = texture->name + (texture->name[0] == '-' || texture->name[0] == '+' ? 2 : 0);
    memcpy(level.texels,
           texture->kind == TEXTURE_LIQUID ? WATER : GREYS[g_str_hash(material) % G_N_ELEMENTS(GREYS)], 4);
    return level;
}

static SwatchLevel unpack(const Texture *texture, bool with_holes)
{
    uint8_t palette[256][4];
    for (size_t i = 0; i < G_N_ELEMENTS(palette); i++) {
        memcpy(palette[i], texture->palette + 3 * i, 3);
        palette[i][ALPHA] = 255;
    }
    if (with_holes)
        memset(palette[TEXTURE_HOLE_INDEX], 0, 4);
    const SwatchLevel level = level_new(texture->width, texture->height, NULL);
    for (int i = 0; i < texture->width * texture->height; i++)
        memcpy(level.texels[i], palette[texture->pixels[i]], 4);
    return level;
}

static SwatchLevel halve(const SwatchLevel *from, const SwatchLevel *full)
{
    const SwatchLevel level = level_new((from->width + 1) / 2, (from->height + 1) / 2, full);
    for (int y = 0; y < level.height; y++) {
        const int top = 2 * y * from->width, bottom = (2 * y + 1) % from->height * from->width;
        for (int x = 0; x < level.width; x++) {
            const int left = 2 * x, right = left + 1 < from->width ? left + 1 : 0;
            for (int c = 0; c < 4; c++)
                level.texels[y * level.width + x][c] =
                    (uint8_t)((from->texels[top + left][c] + from->texels[top + right][c] +
                               from->texels[bottom + left][c] + from->texels[bottom + right][c] + 2) /
                              4);
        }
    }
    return level;
}

Swatch *swatch_new(const Texture *texture, bool with_holes)
{
    Swatch *swatch = g_new(Swatch, 1);
    SwatchLevel *level = swatch->levels;
    *level = texture->pixels ? unpack(texture, with_holes) : stand_in(texture);
    for (; level->width * level->height > 1; level++)
        level[1] = halve(level, swatch->levels);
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
    return rgba_of_bytes(swatch->levels[swatch->level_count - 1].texels[0]) / 255;
}

const SwatchLevel *swatch_level(const Swatch *swatch, float texels_per_pixel)
{
    const SwatchLevel *level = swatch->levels;
    while (level < swatch->levels + swatch->level_count - 1 &&
           texels_per_pixel * lesser(level->across, level->down) > MAX_TEXELS_PER_PIXEL)
        level++;
    return level;
}
