/* libx264, called directly: so it is told which macroblocks did not change on every FFmpeg, where libavcodec
 * passes that on only from 6.1. It holds no frame back, so one serves segment after segment. */
#pragma once

#include "render/video/recipe.h"

typedef struct Libx264 Libx264;

enum { MACROBLOCK_UNCHANGED = 1 };

/* NULL if it refuses the recipe. */
Libx264 *libx264_new(const Recipe *recipe);
void libx264_free(Libx264 *self);

typedef enum { SEQUENCE_PARAMETERS, PICTURE_PARAMETERS } ParameterSet;

/* From its NAL header on. */
GBytes *libx264_parameter_set(const Libx264 *self, ParameterSet which);

/* `unchanged` has a byte for each macroblock: MACROBLOCK_UNCHANGED or 0. NULL if it fails. */
AVPacket *libx264_encode(Libx264 *self, const AVFrame *picture, uint8_t *unchanged, bool as_keyframe);

/* The last frame as a decoder has it, in whole macroblocks. It lasts until the next is encoded. */
const AVFrame *libx264_decoded(const Libx264 *self);
