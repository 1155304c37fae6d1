/* Where in the last picture a macroblock came from. Pictures are whole macroblocks wide and high. */
#pragma once

#include "render/video/h264/macroblock.h"

/* The vector that fits best for its cost in bits, which grows with its distance from `expected`. It never
 * leads outside the picture. */
Offset motion_search(const Macroblock *wanted, const AVFrame *last, Offset corner, Offset expected);

/* The pixels that a decoder takes from there. */
void motion_predict(Macroblock *prediction, const AVFrame *last, Offset corner, Offset vector);
