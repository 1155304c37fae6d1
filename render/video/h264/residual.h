/* What a prediction leaves to be corrected, as H.264's quantised 4x4 transforms (ITU-T H.264, 8.5). */
#pragma once

#include "render/video/h264/macroblock.h"

#include <stdbool.h>

enum { RESIDUAL_QP = 24 };

typedef struct {
    /* By place in the block, then by block, so that one vector instruction serves many blocks. */
    int16_t levels[BLOCK_VALUES][BLOCK_COUNT];
    int16_t chroma_means[2][CHROMA_BLOCKS]; /* U and V; they stand in for place 0 of their blocks */
    uint8_t counts[BLOCK_COUNT];            /* of the levels that are not zero; at 0, ignore them all */
    bool has_chroma_means;
} Residual;

/* False if the prediction is as good as this quantiser can make it. */
bool residual_find(Residual *residual, const Macroblock *wanted, const Macroblock *prediction);

/* Corrects the prediction exactly as a decoder will. */
void residual_apply(const Residual *residual, Macroblock *prediction);
