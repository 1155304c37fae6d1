/* 16x16 pixels of an NV12 picture, and the 4x4 blocks in which H.264 codes them. */
#pragma once

#include <libavutil/frame.h>
#include <stdint.h>

enum {
    MACROBLOCK_PIXELS = 16,
    MACROBLOCK_ROWS = 24, /* 16 of luma, then 8 of interleaved U and V */
    LUMA_BLOCKS = 16,     /* row by row; then four of U and four of V */
    CHROMA_BLOCKS = 4,
    BLOCK_COUNT = 24,
    BLOCK_VALUES = 16,
};

typedef struct {
    uint8_t rows[MACROBLOCK_ROWS][MACROBLOCK_PIXELS];
} Macroblock;

/* In whole pixels: a place in a picture, or a motion vector. */
typedef struct {
    int x, y;
} Offset;

static inline int macroblocks_across(int pixels)
{
    return (pixels + MACROBLOCK_PIXELS - 1) / MACROBLOCK_PIXELS;
}

/* Where a row of the macroblock with this corner begins. From an odd corner, chroma is rounded down. */
static inline uint8_t *macroblock_row(const AVFrame *picture, Offset corner, int row)
{
    if (row < MACROBLOCK_PIXELS)
        return picture->data[0] + (ptrdiff_t)(corner.y + row) * picture->linesize[0] + corner.x;
    return picture->data[1] + (ptrdiff_t)(corner.y / 2 + row - MACROBLOCK_PIXELS) * picture->linesize[1] +
           corner.x / 2 * 2;
}
