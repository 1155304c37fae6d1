#include "analysis/scene/edit_list.h"
#include "tests/support/skirmish.h"

#include <criterion/criterion.h>

Test(edit_list, plays_spans_back_to_back_at_the_chosen_speed)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_finish_without_map(s, SIDE_NONE);
    g_autoptr(EditList) list =
        edit_list_new(s->replay.match, (Span[]){{0.1, 4.1}, {20, 22}}, 2, (Playback){.fps = 30, .speed = 2});
    cr_assert_eq(edit_list_frame_count(list), 90);
    cr_assert_float_eq(edit_list_time_of(list, 30), 2.1, 1e-9);
    cr_assert_eq(edit_list_time_of(list, 60), 20);
}

Test(edit_list, the_recording_clock_keeps_slow_motion)
{
    g_autoptr(Skirmish) s = skirmish_new();
    const ClockMark marks[] = {{0, 0}, {10, 10}, {12, 16}, {30, 34}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        APPEND(s->timeline->clock, s->timeline->clock_count, marks[i]);
    skirmish_finish_without_map(s, SIDE_NONE);
    g_autoptr(EditList) list = edit_list_new(s->replay.match, &WHOLE_ROUND, 1,
                                             (Playback){.fps = 10, .speed = 1, .recording_clock = true});
    cr_assert_eq(edit_list_frame_count(list), 340);
    cr_assert_float_eq(edit_list_time_of(list, 130), 11, 1e-9);
}

Test(edit_list, has_a_chapter_for_each_round_that_it_shows)
{
    const Match *match = sample_replay()->match;
    g_autoptr(EditList) list =
        edit_list_new(match, (Span[]){{60, 70}, {230, 240}}, 2, (Playback){.fps = 10, .speed = 1});
    g_autoptr(GArray) chapters = edit_list_chapters(list);
    cr_assert_eq(chapters->len, 3);
    cr_assert_str_eq(g_array_index(chapters, Chapter, 1).title, "Round 2: SOUTH 0–1 NORTH");
    cr_assert_leq(ABS(g_array_index(chapters, Chapter, 1).first_frame - 68), 1,
                  "round 2 starts 5 s after 61.76");
    cr_assert_eq(g_array_index(chapters, Chapter, 2).first_frame, 100);
}
