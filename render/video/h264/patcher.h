/* Writes P-frames that patch the damaged macroblocks of the picture before, at a cost that follows the
 * damage.
 *
 * libx264 visits every macroblock of every frame, even those that it is told are unchanged, and in a steady
 * view that is most of its time. No library offers less. So this is the least of H.264 that will do: one
 * slice, one reference, whole-pixel 16x16 motion, one QP and no deblocking. It continues from a keyframe of
 * libx264's. */
#pragma once

#include "render/video/h264/macroblock.h"

#include <glib.h>
#include <libavcodec/packet.h>
#include <stdbool.h>

typedef struct Patcher Patcher;

/* Whether a stream with these parameter sets (each from its NAL header on) is one that it can continue. */
bool patcher_suits(GBytes *sequence_parameters, GBytes *picture_parameters);

/* For pictures of so many macroblocks. */
Patcher *patcher_new(int columns, int rows);
void patcher_free(Patcher *patcher);

/* Starts from a keyframe as a decoder has it, in NV12. */
void patcher_restart(Patcher *patcher, const AVFrame *keyframe);

/* The next frame. `unchanged` has a byte for each macroblock, which is 0 where it may differ. */
AVPacket *patcher_encode(Patcher *patcher, const AVFrame *wanted, const uint8_t *unchanged);

/* What a decoder shows by now. */
const AVFrame *patcher_picture(const Patcher *patcher);
