/* The picture that is on air. One thread shows frames on it, and any number fetch what changed since they
 * last looked. A viewer leaves nothing behind here, so a slow one only gets larger patches, less often. */
#pragma once

#include "render/video/video.h"

typedef struct LivePicture LivePicture;

LivePicture *live_picture_new(int width, int height);
void live_picture_free(LivePicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LivePicture, live_picture_free)

/* Copies the frame's damage, and takes over `state`, the JSON that describes it. */
void live_picture_show(LivePicture *picture, PaintedFrame frame, GBytes *state);

/* A patch is 32-bit little-endian numbers: the picture's version, width and height and a count of rectangles;
 * then for each rectangle x, y, width and height, followed by its pixels as RGBA with straight alpha.
 *
 * Waits up to `wait_seconds` for a picture after version `seen`, and returns NULL if none comes. For a
 * version that is too old or not this picture's, the patch is the whole picture. */
GBytes *live_picture_patch(LivePicture *picture, uint32_t seen, double wait_seconds);

GBytes *live_picture_png(LivePicture *picture);
GBytes *live_picture_state(LivePicture *picture);
