/* A video that stands still on the card of each break, so that it can be read. */
#pragma once

#include "render/frame/frame_renderer.h"

typedef struct {
    FrameSource source;
    const FrameSource *played;
    GArray *held;    /* of int64_t: the played frames that are repeated, in order */
    int64_t repeats; /* of each */
} HeldFrames;

/* Borrows the frames, which show `scenes` in `look`. */
HeldFrames frames_hold_cards(const EditListFrames *frames, const SceneSource *scenes, const Look *look,
                             int64_t repeats);
void held_frames_clear(HeldFrames *frames);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HeldFrames, held_frames_clear)

/* Moves chapters of the played frames to where these come now. */
void held_frames_move_chapters(const HeldFrames *frames, GArray *chapters);
