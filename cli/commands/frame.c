#include "cli/batch.h"
#include "cli/picture.h"
#include "render/png.h"

static char *at;

static bool draw_frame(const Job *job, GError **error)
{
    g_autoptr(Production) production = production_open(job->demos, error);
    double time = 0;
    if (!production || !moment_parse(production->replay->match, at, &time, error))
        return false;
    g_autoptr(FrameRenderer) show = production_show(production);
    cairo_surface_t *image = frame_renderer_still(show, time);
    const bool saved = image_save_png(image, job->output, shared.force, error);
    cairo_surface_destroy(image);
    return saved;
}

static bool run(const char *const *arguments, GError **error)
{
    if (!at)
        return fail(error, FAULT_USAGE, "say which moment to draw, as in --at 1:23.5 or --at r5+20");
    return batch_run(&(Batch){.ending = ".png", .run = draw_frame}, arguments, error);
}

static const OptionGroup frame_options = {
    "Options", (const GOptionEntry[]){{"at", 0, 0, G_OPTION_ARG_FILENAME, &at,
                                       "The moment: 83.5, 1:23.5, or r5+20 for 20 s into round 5", "TIME"},
                                      G_OPTION_ENTRY_NULL}};

const Command frame_command = {
    .name = "frame",
    .arguments = "DEMO --at TIME [-o OUT.png]",
    .summary = "Draw one moment as a PNG image",
    .details =
        "The image equals the video's frame at that moment. Video options are accepted and change nothing.",
    .examples = "# 20 seconds into round 5\n"
                "demradar frame match.dem --at r5+20 -o round5.png\n"
                "# What the Terrorists knew then\n"
                "demradar frame match.dem --at r5+20 --perspective t -o known.png\n",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .groups = {&frame_options, &picture_options, &map_options, &video_options, &demo_options, &game_options,
               &output_options},
    .run = run,
};
