#include "render/frame/held_frames.h"
#include "tests/support/pixels.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

enum { FPS = 2, REPEATS = 6, NEAR_FRAMES = 2 };

static int64_t frame_asked_for;

static PaintedFrame note_frame(G_GNUC_UNUSED FramePainter *painter, int64_t frame)
{
    frame_asked_for = frame;
    return (PaintedFrame){0};
}

static void free_noting_painter(FramePainter *painter)
{
    g_free(painter);
}

static FramePainter *noting_painter_new(G_GNUC_UNUSED const FrameSource *source)
{
    return g_memdup2(&(FramePainter){note_frame, free_noting_painter}, sizeof(FramePainter));
}

static int64_t played_frame(int64_t frame, int64_t still_from)
{
    return frame - CLAMP(frame - still_from, 0, REPEATS);
}

/* Neighbouring frames look alike under the card, so pixels cannot tell whether the hold is one too long. */
static void check_order_of_frames(HeldFrames held, int64_t still_from)
{
    held.played = &(FrameSource){.painter_new = noting_painter_new};
    FramePainter *painter = held.source.painter_new(&held.source);
    for (int64_t frame = 0; frame < held.source.frame_count; frame++) {
        painter->paint(painter, frame);
        cr_expect_eq(frame_asked_for, played_frame(frame, still_from), "frame %d", (int)frame);
    }
    painter->free(painter);
}

/* The league's first half ends at 335 s and its round at 340 s; the teams swap by hand after that. The second
 * half begins at 364 s, with a freeze time. */
static void check_video_of_half_time(Perspective perspective)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SceneSource) source =
        scene_source_new(league_replay(), &(SceneOptions){.perspective = perspective}, NULL, NULL);
    const Look look = {.width = 480, .height = 270, .map_mode = MAP_FLAT, .zoom = 1, .theme = DEFAULT_THEME};
    g_autoptr(FrameRenderer) renderer = frame_renderer_new(source, &look, warnings);
    g_autoptr(EditList) edits =
        edit_list_new(league_replay()->match, &(Span){333, 377}, 1, (Playback){.fps = FPS, .speed = 1});
    const EditListFrames played = frame_renderer_play(renderer, edits);
    g_auto(HeldFrames) held = frames_hold_cards(&played, source, &look, REPEATS);
    cr_assert_eq(held.source.frame_count, 44 * FPS + REPEATS);
    const int64_t still_from = g_array_index(held.held, int64_t, 0);
    FramePainter *painter = held.source.painter_new(&held.source);
    for (int64_t frame = 0; frame < held.source.frame_count; frame++) {
        cairo_surface_t *image = painter->paint(painter, frame).image;
        const bool is_near_hold =
            frame >= still_from - NEAR_FRAMES && frame <= still_from + REPEATS + NEAR_FRAMES;
        if (!is_near_hold && frame % 5 != 0)
            continue;
        const double time = edit_list_time_of(edits, played_frame(frame, still_from));
        cairo_surface_t *still = frame_renderer_still(renderer, time);
        cr_expect_eq(pixels_differing(image, still), 0, "at %g s", time);
        cairo_surface_destroy(still);
    }
    painter->free(painter);
    check_order_of_frames(held, still_from);

    g_autoptr(GArray) chapters = edit_list_chapters(edits);
    const int64_t next_round = g_array_index(chapters, Chapter, 1).first_frame;
    held_frames_move_chapters(&held, chapters);
    cr_expect_eq(next_round, still_from + 1, "the round's last frame is the one held");
    cr_expect_eq(g_array_index(chapters, Chapter, 0).first_frame, 0);
    cr_expect_eq(g_array_index(chapters, Chapter, 1).first_frame, next_round + REPEATS);
}

Test(held_frames, the_card_stands_still_and_play_goes_on_where_it_stopped)
{
    check_video_of_half_time((Perspective){0});
}

Test(held_frames, the_card_stands_still_for_a_side_whose_team_changes_under_it)
{
    check_video_of_half_time((Perspective){PERSPECTIVE_SIDE, SIDE_T, 0});
}
