#include "render/video/h264/residual.h"

#include "base/platform.h"

#include <libavutil/common.h>
#include <stdlib.h>

#define INLINED __attribute__((always_inline)) static inline

/* The standard's scales for a QP that is a multiple of 6, by place in the block. */
static const int forward_scales[BLOCK_VALUES] = {13107, 8066, 13107, 8066, 8066, 5243, 8066, 5243,
                                                 13107, 8066, 13107, 8066, 8066, 5243, 8066, 5243};
static const int inverse_scales[BLOCK_VALUES] = {10, 13, 10, 13, 13, 16, 13, 16,
                                                 10, 13, 10, 13, 13, 16, 13, 16};
_Static_assert(RESIDUAL_QP % 6 == 0, "other QPs have other scales");

enum {
    QP_GAIN = 1 << RESIDUAL_QP / 6,
    FORWARD_SHIFT = 15 + RESIDUAL_QP / 6,
    /* Rounding down saves many bits on details. A block's mean is kept closer, or markers would leave tracks.
     */
    DETAIL_ROUNDING = (1 << FORWARD_SHIFT) / 6,
    MEAN_ROUNDING = (1 << FORWARD_SHIFT) / 3,
};

typedef int16_t Blocks[BLOCK_VALUES][BLOCK_COUNT];

/* A pixel's index in the macroblock's bytes. */
INLINED int pixel_index(int block, int place)
{
    if (block < LUMA_BLOCKS)
        return (block / 4 * 4 + place / 4) * MACROBLOCK_PIXELS + block % 4 * 4 + place % 4;
    const int row = MACROBLOCK_PIXELS + block % 4 / 2 * 4 + place / 4;
    return row * MACROBLOCK_PIXELS + (block % 2 * 4 + place % 4) * 2 + (block - LUMA_BLOCKS) / CHROMA_BLOCKS;
}

INLINED void subtract(Blocks values, const Macroblock *wanted, const Macroblock *prediction)
{
    int16_t differences[sizeof(Macroblock)];
    for (size_t i = 0; i < sizeof(Macroblock); i++)
        differences[i] = (int16_t)(((const uint8_t *)wanted)[i] - ((const uint8_t *)prediction)[i]);
    for (int block = 0; block < BLOCK_COUNT; block++) {
#pragma GCC unroll 16
        for (int place = 0; place < BLOCK_VALUES; place++)
            values[place][block] = differences[pixel_index(block, place)];
    }
}

/* One row or column of every block. */
INLINED void transform_line(Blocks values, int first, int step)
{
    for (int block = 0; block < BLOCK_COUNT; block++) {
        const int a = values[first][block];
        const int b = values[first + step][block];
        const int c = values[first + 2 * step][block];
        const int d = values[first + 3 * step][block];
        values[first][block] = (int16_t)(a + d + b + c);
        values[first + step][block] = (int16_t)(2 * (a - d) + b - c);
        values[first + 2 * step][block] = (int16_t)(a + d - b - c);
        values[first + 3 * step][block] = (int16_t)(a - d - 2 * (b - c));
    }
}

INLINED void invert_line(int values[BLOCK_VALUES], int first, int step)
{
    const int sum = values[first] + values[first + 2 * step];
    const int difference = values[first] - values[first + 2 * step];
    const int inner = (values[first + step] >> 1) - values[first + 3 * step];
    const int outer = values[first + step] + (values[first + 3 * step] >> 1);
    values[first] = sum + outer;
    values[first + step] = difference + inner;
    values[first + 2 * step] = difference - inner;
    values[first + 3 * step] = sum - outer;
}

/* One value of the 2x2 transform of chroma means, which is its own inverse. */
INLINED int mix_means(const int16_t means[CHROMA_BLOCKS], int which)
{
    const int across = which % 2 ? -1 : 1;
    return means[0] + across * means[1] + (which / 2 ? -1 : 1) * (means[2] + across * means[3]);
}

INLINED int16_t quantise(int value, int scale, int rounding, int shift)
{
    const int level = (abs(value) * scale + rounding) >> shift;
    return (int16_t)(value < 0 ? -level : level);
}

INLINED void take_chroma_means(Residual *residual)
{
    residual->has_chroma_means = false;
    for (int plane = 0; plane < 2; plane++) {
        int16_t *means = &residual->levels[0][LUMA_BLOCKS + plane * CHROMA_BLOCKS];
        for (int i = 0; i < CHROMA_BLOCKS; i++) {
            residual->chroma_means[plane][i] =
                quantise(mix_means(means, i), forward_scales[0], 2 * MEAN_ROUNDING, FORWARD_SHIFT + 1);
            residual->has_chroma_means |= residual->chroma_means[plane][i] != 0;
        }
        memset(means, 0, CHROMA_BLOCKS * sizeof *means);
    }
}

/* A block whose only level is a faint detail costs more bits than it is worth. */
INLINED bool drop_faint_blocks(Residual *residual)
{
    int16_t strengths[BLOCK_COUNT];
    int16_t counts[BLOCK_COUNT] = {0};
    for (int block = 0; block < BLOCK_COUNT; block++)
        strengths[block] = (int16_t)(residual->levels[0][block] != 0);
    for (int place = 0; place < BLOCK_VALUES; place++) {
        for (int block = 0; block < BLOCK_COUNT; block++) {
            strengths[block] = (int16_t)(strengths[block] + abs(residual->levels[place][block]));
            counts[block] = (int16_t)(counts[block] + (residual->levels[place][block] != 0));
        }
    }
    int any = 0;
    for (int block = 0; block < BLOCK_COUNT; block++) {
        residual->counts[block] = (uint8_t)(strengths[block] > 1 ? counts[block] : 0);
        any |= residual->counts[block];
    }
    return any;
}

VECTORISED static bool find(Residual *residual, const Macroblock *wanted, const Macroblock *prediction)
{
    subtract(residual->levels, wanted, prediction);
    for (int row = 0; row < 4; row++)
        transform_line(residual->levels, 4 * row, 1);
    for (int column = 0; column < 4; column++)
        transform_line(residual->levels, column, 4);
    take_chroma_means(residual);
    for (int place = 0; place < BLOCK_VALUES; place++) {
        int16_t *levels = residual->levels[place];
        for (int block = 0; block < BLOCK_COUNT; block++)
            levels[block] = quantise(levels[block], forward_scales[place],
                                     place ? DETAIL_ROUNDING : MEAN_ROUNDING, FORWARD_SHIFT);
    }
    return drop_faint_blocks(residual) || residual->has_chroma_means;
}

bool residual_find(Residual *residual, const Macroblock *wanted, const Macroblock *prediction)
{
    return find(residual, wanted, prediction);
}

static void apply_block(const Residual *residual, int block, int chroma_mean, uint8_t *pixels)
{
    int values[BLOCK_VALUES] = {0};
    for (int place = 0; residual->counts[block] && place < BLOCK_VALUES; place++)
        values[place] = residual->levels[place][block] * inverse_scales[place] * QP_GAIN;
    values[0] += chroma_mean + 32; /* the 32 reaches every pixel, and rounds it */
    for (int row = 0; row < 4; row++)
        invert_line(values, 4 * row, 1);
    for (int column = 0; column < 4; column++)
        invert_line(values, column, 4);
    for (int place = 0; place < BLOCK_VALUES; place++) {
        uint8_t *pixel = pixels + pixel_index(block, place);
        *pixel = av_clip_uint8(*pixel + (values[place] >> 6));
    }
}

void residual_apply(const Residual *residual, Macroblock *prediction)
{
    for (int block = 0; block < BLOCK_COUNT; block++) {
        int chroma_mean = 0;
        if (block >= LUMA_BLOCKS) {
            const int16_t *means = residual->chroma_means[(block - LUMA_BLOCKS) / CHROMA_BLOCKS];
            chroma_mean = mix_means(means, block % CHROMA_BLOCKS) * inverse_scales[0] * QP_GAIN / 2;
        }
        if (residual->counts[block] || chroma_mean)
            apply_block(residual, block, chroma_mean, (uint8_t *)prediction);
    }
}
