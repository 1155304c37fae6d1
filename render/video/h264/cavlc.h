/* A macroblock's residual in H.264's variable-length codes (ITU-T H.264, 7.3.5 and 9.2). */
#pragma once

#include "render/video/h264/bits.h"
#include "render/video/h264/residual.h"

/* `left` and `above` are the `counts` of the neighbouring macroblocks, or NULL at the picture's edge. */
void cavlc_put_residual(BitWriter *writer, const Residual *residual, const uint8_t *left,
                        const uint8_t *above);
