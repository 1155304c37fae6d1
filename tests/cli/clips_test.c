#include "tests/render/video/pattern.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

#define SMALL "--size", "320x180", "--fps", "2", "--map-mode", "flat"

/* The lists name a.dem and b.dem, which are two recordings on one map. */
static void lay_out_demos(void)
{
    cr_assert_eq(run_shell("ln -s \"$SAMPLES/match.dem\" a.dem && ln -s \"$SAMPLES/league.dem.xz\" b.dem && "
                           "ln -s \"$SAMPLES/cstrike\" cstrike")
                     .status,
                 0);
}

TestSuite(clips, .init = lay_out_demos);

static void write_list(const char *rows)
{
    g_autofree char *text = g_strconcat("demo,from,to,caption,follow\n", rows, NULL);
    scratch_write("list.csv", text, -1);
}

/* "0 First; 2 Second; ", with the seconds at which they begin. Lasts until the next call. */
static const char *chapters_of(const Decoded *video)
{
    static char text[1000];
    text[0] = '\0';
    for (unsigned i = 0; i < video->file->nb_chapters; i++) {
        const AVChapter *chapter = video->file->chapters[i];
        g_autofree char *entry =
            g_strdup_printf("%g %s; ", (double)chapter->start * av_q2d(chapter->time_base),
                            av_dict_get(chapter->metadata, "title", NULL, 0)->value);
        g_strlcat(text, entry, sizeof text);
    }
    return text;
}

static Decoded decode(const char *name)
{
    return decode_file(scratch_path(name), NULL, 2);
}

/* The mean difference of the green in two frames. */
static double difference(const Decoded *a, int frame_a, const Decoded *b, int frame_b)
{
    double sum = 0;
    for (int y = 0; y < 180; y++)
        for (int x = 0; x < 320; x++)
            sum += abs((int)(decoded_pixel(a, frame_a, x, y) >> 8 & 0xFF) -
                       (int)(decoded_pixel(b, frame_b, x, y) >> 8 & 0xFF));
    return sum / (320 * 180);
}

Test(clips, play_in_the_order_of_the_list_with_a_chapter_for_each_play)
{
    write_list(
        "a.dem,r2+10,r2+12,Retake\na.dem,r2+20,r2+21,Retake\nb.dem,r1.end-1,r1.end\na.dem,30,32,Rush\n");
    RUN_OK("render", "--clips", "list.csv", SMALL);
    g_auto(Decoded) video = decode("list.mp4");
    cr_expect_eq(video.frames->len, 12);
    cr_expect_str_eq(chapters_of(&video), "0 Retake; 3 de_depot, round 1; 4 Rush; ");
}

Test(clips, each_shows_what_a_render_of_its_own_demo_does_in_any_format)
{
    write_list("a.dem,40,41\nb.dem,r2+15,r2+16\na.dem,100,101\n");
    RUN_OK("render", "b.dem", "--from", "r2+15", "--to", "r2+16", SMALL, "-o", "own.mp4");
    g_auto(Decoded) own = decode("own.mp4");
    for (const char *const *name = (const char *const[]){"x.mp4", "x.gif", "x.webm", NULL}; *name; name++) {
        RUN_OK("render", "--clips", "list.csv", SMALL, "-o", *name);
        g_auto(Decoded) video = decode(*name);
        cr_assert_eq(video.frames->len, 6, "%s", *name);
        const double right = difference(&video, 2, &own, 0);
        cr_expect_lt(right, difference(&video, 0, &own, 0), "%s", *name);
        cr_expect_lt(right, difference(&video, 4, &own, 0), "%s", *name);
    }
}

Test(clips, the_caption_is_drawn_unless_there_is_no_hud)
{
    for (int hidden = 0; hidden <= 1; hidden++) {
        const char *hud = hidden ? "none" : "minimal";
        write_list("a.dem,40,41,A long enough caption\n");
        RUN_OK("render", "--clips", "list.csv", "--hud", hud, SMALL, "--force", "-o", "one.mp4");
        write_list("a.dem,40,41,Other words\n");
        RUN_OK("render", "--clips", "list.csv", "--hud", hud, SMALL, "--force", "-o", "two.mp4");
        g_auto(Decoded) one = decode("one.mp4"), two = decode("two.mp4");
        cr_expect_eq(difference(&one, 0, &two, 0) == 0, hidden);
    }
}

Test(clips, one_that_ends_the_match_keeps_its_picture_and_caption)
{
    write_list("b.dem,r10.end+3,r10.end+4,A long enough caption\nb.dem,r10.end+3,r10.end+4,Other words\n");
    RUN_OK("render", "--clips", "list.csv", SMALL, "--encoder", "qtrle", "-o", "clips.mov");
    g_auto(Decoded) video = decode("clips.mov");
    cr_expect_gt(difference(&video, 0, &video, 2), 0);
}

Test(clips, a_bad_row_or_demo_is_named_and_the_rest_is_written)
{
    scratch_write("broken.dem", "not a demo", -1);
    write_list(
        "a.dem,40,41,Good\ngone.dem,1,2\nbroken.dem,1,2\na.dem,r99,r99+1\na.dem,50,45\na.dem,1,2,,Nobody\n");
    const Outcome outcome = RUN("render", "--clips", "list.csv", SMALL);
    cr_expect_eq(outcome.status, 1);
    for (int line = 2; line <= 7; line++) {
        g_autofree char *named = g_strdup_printf("list.csv:%d: This clip is left out", line);
        cr_expect_eq(strstr(outcome.err, named) != NULL, line > 2, "%s", outcome.err);
    }
    cr_expect_not_null(strstr(outcome.err, "without 5 of the 6 clips"));
    g_auto(Decoded) video = decode("list.mp4");
    cr_expect_str_eq(chapters_of(&video), "0 Good; ");
}

Test(clips, nothing_is_written_if_no_row_is_left)
{
    write_list("gone.dem,1,2\n");
    cr_expect_eq(RUN("render", "--clips", "list.csv", SMALL).status, 1);
    cr_expect_not(scratch_has("list.mp4"));
}

Test(clips, a_demo_is_found_beside_the_list_or_here_but_not_guessed)
{
    scratch_write("sub/list.csv", "demo,from,to\na.dem,40,41\nc.dem,40,41\n", -1);
    run_shell("ln -s \"$SAMPLES/match.dem\" sub/c.dem");
    RUN_OK("render", "--clips", "sub/list.csv", SMALL);
    scratch_write("c.dem", "another", -1);
    cr_expect_not_null(
        strstr(RUN("render", "--clips", "sub/list.csv", "--force", SMALL).err, "Both c.dem and"));
}

Test(clips, an_alias_holds_in_captions_and_need_not_fit_every_demo)
{
    write_list("a.dem,40,41,Juno waits\nb.dem,r1,r1+1,Start\n");
    RUN_OK("render", "--clips", "list.csv", "--alias", "juno=J.", SMALL);
    g_auto(Decoded) video = decode("list.mp4");
    cr_expect_str_eq(chapters_of(&video), "0 J. waits; 1 Start; ");
    cr_expect_eq(RUN("render", "--clips", "list.csv", "--alias", "Jun=J.", "--force", SMALL).status, 2);
}

Test(clips, options_that_would_be_ignored_are_refused)
{
    write_list("a.dem,40,41\nb.dem,40,41\n");
    const char *const wrong[][2] = {{"--rounds", "1"},         {"--hold", "3"},      {"a.dem", "--force"},
                                    {"--highlights", "9"},     {"--player", "Juno"}, {"--live", "1-2"},
                                    {"--per-round", "--force"}};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        cr_expect_eq(RUN("render", "--clips", "list.csv", wrong[i][0], wrong[i][1], SMALL).status, 2, "%s",
                     wrong[i][0]);
}

/* On one thread, since the bytes also depend on which encoder happens to take a segment. */
Test(clips, the_highlights_that_find_prints_render_as_the_same_video)
{
    RUN_OK("render", "b.dem", "--highlights", "15", SMALL, "--threads", "1", "-o", "direct.mp4");
    RUN_OK("find", "b.dem", "--highlights", "15", "--index", "index.db", "-o", "list.csv");
    RUN_OK("render", "--clips", "list.csv", SMALL, "--threads", "1");
    RUN_OK("render", "--clips", "list.csv", "--view", "action", SMALL, "--threads", "1", "-o", "action.mp4");
    cr_expect_eq(run_shell("cmp direct.mp4 list.mp4 && cmp list.mp4 action.mp4").status, 0);
}

Test(clips, review_names_a_bad_row_and_writes_the_rest)
{
    write_list("a.dem,40,41,Good one\nb.dem,r99,r99+1,Bad one\n");
    const Outcome outcome = RUN("review", "--clips", "list.csv");
    cr_expect_eq(outcome.status, 1);
    cr_expect_not_null(strstr(outcome.err, "list.csv:3: This clip is left out. There is no round 99"));
    cr_expect_not_null(strstr(scratch_read("list.html"), "Good one"));
    cr_expect_null(strstr(scratch_read("list.html"), "Bad one"));
}

Test(clips, highlights_last_about_as_long_as_asked_and_can_be_one_players)
{
    RUN_OK("render", "b.dem", "--highlights", "20", "--speed", "2", SMALL);
    g_auto(Decoded) video = decode("b-highlights.mp4");
    cr_expect(video.frames->len >= 2 * 15 && video.frames->len <= 2 * 23, "%u", video.frames->len);
    cr_expect_not_null(strstr(chapters_of(&video), "win the match"), "%s", chapters_of(&video));
    RUN_OK("render", "a.dem", "--highlights", "15", "--player", "Juno", SMALL);
    g_auto(Decoded) own = decode("a-highlights.mp4");
    cr_assert_gt(own.file->nb_chapters, 0);
    for (unsigned i = 0; i < own.file->nb_chapters; i++)
        cr_expect(
            g_str_has_prefix(av_dict_get(own.file->chapters[i]->metadata, "title", NULL, 0)->value, "Juno "));
}

Test(clips, zoom_is_called_unused_only_in_a_view_that_does_not_use_it)
{
    const Outcome fights =
        RUN_OK("render", sample_demo(), "--highlights", "8", "--zoom", "2", SMALL, "-o", "a.mp4");
    cr_expect_null(strstr(fights.err, "--zoom"), "%s", fights.err);
    const Outcome whole = RUN_OK("render", sample_demo(), "--highlights", "8", "--zoom", "2", "--view",
                                 "full", SMALL, "-o", "b.mp4");
    cr_expect(strstr(whole.err, "--zoom changes only"), "%s", whole.err);
}
