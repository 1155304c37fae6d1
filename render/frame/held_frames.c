#include "render/frame/held_frames.h"

#include "analysis/scene/situation.h"
#include "render/hud/hud.h"

typedef struct {
    FramePainter painter;
    const HeldFrames *frames;
    FramePainter *played;
} HeldPainter;

static PaintedFrame paint(FramePainter *painter, int64_t frame)
{
    const HeldPainter *self = (const HeldPainter *)painter;
    const GArray *held = self->frames->held;
    for (guint i = 0; i < held->len && frame > g_array_index(held, int64_t, i); i++)
        frame = MAX(frame - self->frames->repeats, g_array_index(held, int64_t, i));
    return self->played->paint(self->played, frame);
}

static void held_painter_free(FramePainter *painter)
{
    HeldPainter *self = (HeldPainter *)painter;
    self->played->free(self->played);
    g_free(self);
}

static FramePainter *held_painter_new(const FrameSource *source)
{
    const HeldFrames *frames = (const HeldFrames *)source;
    HeldPainter *self = g_new(HeldPainter, 1);
    *self = (HeldPainter){{paint, held_painter_free}, frames, frames->played->painter_new(frames->played)};
    return &self->painter;
}

/* -1 if there is none. */
static int64_t last_frame_before(const EditList *edits, double time)
{
    int64_t before = -1, after = edit_list_frame_count(edits);
    while (after - before > 1) {
        const int64_t middle = before + (after - before) / 2;
        *(edit_list_time_of(edits, middle) < time ? &before : &after) = middle;
    }
    return before;
}

HeldFrames frames_hold_cards(const EditListFrames *frames, const SceneSource *scenes, const Look *look,
                             int64_t repeats)
{
    HeldFrames result = {frames->source, &frames->source, g_array_new(FALSE, FALSE, sizeof(int64_t)),
                         repeats};
    g_autoptr(GArray) closes = scene_source_break_closes(scenes);
    g_autofree Scene *scene = g_new(Scene, 1);
    int64_t previous = -1;
    for (guint i = 0; i < closes->len; i++) {
        const int64_t frame = last_frame_before(frames->edits, g_array_index(closes, double, i));
        if (frame == previous)
            continue;
        previous = frame;
        scene_at(scenes, edit_list_time_of(frames->edits, frame), scene);
        if (hud_match_card_opacity(look, scene) == 1)
            g_array_append_val(result.held, frame);
    }
    result.source.painter_new = held_painter_new;
    result.source.frame_count += repeats * result.held->len;
    return result;
}

void held_frames_clear(HeldFrames *frames)
{
    g_array_unref(frames->held);
}

void held_frames_move_chapters(const HeldFrames *frames, GArray *chapters)
{
    for (guint c = 0; c < chapters->len; c++) {
        Chapter *chapter = &g_array_index(chapters, Chapter, c);
        guint passed = 0;
        while (passed < frames->held->len &&
               g_array_index(frames->held, int64_t, passed) < chapter->first_frame)
            passed++;
        chapter->first_frame += frames->repeats * passed;
    }
}
