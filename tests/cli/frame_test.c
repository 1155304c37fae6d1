#include "cli/command.h"
#include "cli/parse.h"
#include "cli/radar.h"
#include "tests/support/pixels.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <string.h>

#define FLAT "--map-mode", "flat"
#define SMALL "--size", "320x180", "--fps", "2", FLAT

typedef struct {
    int width, height;
    unsigned corner_alpha, edge_alpha;
} Picture;

static Picture picture_in(const char *name)
{
    cairo_surface_t *image = cairo_image_surface_create_from_png(scratch_path(name));
    cr_assert_eq(cairo_surface_status(image), CAIRO_STATUS_SUCCESS, "%s", name);
    const int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
    const Picture picture = {width, height, pixel_at(image, 0, 0) >> 24,
                             pixel_at(image, 1, height / 2) >> 24};
    cairo_surface_destroy(image);
    return picture;
}

static size_t differences(const char *one, const char *other)
{
    cairo_surface_t *a = cairo_image_surface_create_from_png(scratch_path(one)),
                    *b = cairo_image_surface_create_from_png(scratch_path(other));
    const size_t count = pixels_differing(a, b);
    cairo_surface_destroy(a);
    cairo_surface_destroy(b);
    return count;
}

Test(frame, a_corner_is_small_and_clear_and_may_have_a_rounded_plate)
{
    RUN_OK("frame", sample_demo(), "--at", "30", "--layout", "corner", FLAT, "-o", "clear.png");
    RUN_OK("frame", sample_demo(), "--at", "30", "--plate", "0.6", "--layout", "corner", FLAT, "-o",
           "plate.png");
    const Picture clear = picture_in("clear.png"), plate = picture_in("plate.png");
    cr_expect(clear.width == 400 && clear.height == 400 && clear.edge_alpha == 0);
    cr_expect(plate.edge_alpha == 153 && plate.corner_alpha == 0);
    RUN_OK("render", sample_demo(), "--to", "1", "--layout", "corner", FLAT, "-o", "opaque.mp4");
}

Test(frame, options_overrule_a_layout_wherever_they_stand)
{
    RUN_OK("frame", sample_demo(), "--at", "30", "--size", "270x480", "--names", "off", "--layout",
           "vertical", FLAT, "-o", "a.png");
    RUN_OK("frame", sample_demo(), "--at", "30", "--layout", "vertical", "--size", "270x480", FLAT, "-o",
           "b.png");
    cr_expect(picture_in("a.png").height == 480 && picture_in("b.png").height == 480);
    cr_expect_gt(differences("a.png", "b.png"), 0);
}

Test(frame, a_card_on_its_own_is_the_videos)
{
    const char *league = repository_path("samples/league.dem.xz");
    RUN_OK("frame", league, "--card", "half", "--size", "640x360", "-o", "half.png");
    RUN_OK("frame", league, "--card", "final", "--size", "640x360", "-o", "final.png");
    RUN_OK("frame", league, "--at", "345", "--size", "640x360", FLAT, "-o", "video.png");
    cr_expect_eq(differences("half.png", "video.png"), 0);
    cr_expect_gt(differences("half.png", "final.png"), 1000);
}

Test(frame, the_camera_of_a_still_stands_where_the_videos_does)
{
    const char *const words[] = {"frame",          sample_demo(), "--view=action",
                                 "--size=320x180", "--live=2-6",  NULL};
    g_autoptr(Settings) settings = settings_parse(&frame_command, words, NULL);
    g_autoptr(Radar) radar = radar_open(settings, settings->arguments, NULL);
    g_autoptr(FrameRenderer) video = radar_renderer_new(radar);
    for (int time = 1; time < radar->replay->timeline->duration; time += 17) {
        settings->at = settings_keep(settings, g_strdup_printf("%d", time));
        cairo_surface_t *still = radar_draw_still(radar, NULL), *frame = frame_renderer_still(video, time);
        cr_expect_eq(pixels_differing(still, frame), 0, "at %d s", time);
        cairo_surface_destroy(still);
        cairo_surface_destroy(frame);
    }
}

Test(frame, an_option_that_this_view_does_not_use_is_a_warning)
{
    const char *const demo = sample_demo();
    const Outcome whole = RUN_OK("frame", demo, "--at", "30", "--size", "64x64", "--rotate", "--zoom", "2");
    cr_expect(strstr(whole.err, "--rotate changes only") && strstr(whole.err, "--zoom changes only"), "%s",
              whole.err);
    const Outcome close = RUN_OK("frame", demo, "--at", "30", "--size", "64x64", "--layout", "vertical",
                                 "--zoom", "2", "--force");
    cr_expect_null(strstr(close.err, "changes only"), "%s", close.err);
    const Outcome overlay = RUN_OK("frame", demo, "--overlay", "--side", "t", "--at", "5", "--size", "64x64",
                                   "--layout", "vertical", "--zoom", "2");
    cr_expect(strstr(overlay.err, "--zoom changes nothing") && !strstr(overlay.err, "--view"), "%s",
              overlay.err);
}

Test(frame, an_events_logo_that_is_no_picture_is_refused)
{
    scratch_write("logo.png", "text", -1);
    const Outcome outcome = RUN("frame", sample_demo(), "--card", "final", "--event-logo", "logo.png");
    cr_expect(outcome.status != 0 && strstr(outcome.err, "logo.png is not a PNG picture"), "%s", outcome.err);
}

Test(frame, wrong_picture_options_are_refused_and_leave_no_file)
{
    const char *const wrong[][2] = {
        {"--view", "above"},           {"--colours", "t=red"},          {"--alias", "Juno"},
        {"--follow", "nobody at all"}, {"--logo", "SOUTH=missing.png"}, {"--at", "9:00"}};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        cr_assert_neq(RUN("frame", sample_demo(), "--at",
                          strcmp(wrong[i][0], "--at") != 0 ? "5" : wrong[i][1], wrong[i][0], wrong[i][1])
                          .status,
                      0, "%s", wrong[i][0]);
        cr_assert_not(scratch_has("match.png"));
    }
}

Test(frame, aliases_logos_and_colours_each_change_the_picture)
{
    RUN_OK("frame", sample_demo(), "--at", "r1+5", SMALL, "-o", "plain.png");
    RUN_OK("frame", sample_demo(), "--at", "r1+5", SMALL, "-o", "again.png");
    cr_assert_eq(run_shell("cmp plain.png again.png").status, 0);
    const char *const options[][2] = {
        {"--alias", "Juno=<b>&amp;"}, {"--logo", "NORTH=plain.png"}, {"--colours", "colour-blind"}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        RUN_OK("frame", sample_demo(), "--at", "r1+5", SMALL, options[i][0], options[i][1], "-o", "other.png",
               "--force");
        cr_assert_eq(run_shell("cmp -s plain.png other.png").status, 1, "%s", options[i][0]);
    }
}
