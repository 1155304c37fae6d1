#include "web/review/review.h"
#include "base/output.h"
#include "cli/batch.h"
#include "cli/open.h"

static const OptionGroup review_options = {
    "Review options",
    (const Option[]){
        {"perspective", "all|t|ct|TEAM", "Put into the file only what this side or team saw",
         TEXT_IN(perspective)},
        {"colours", "LIST", "colour-blind, or a list like t=ff8800,ct=00aaff", TEXT_IN(picture.colours)},
        {0},
    },
};

static bool write_review(const BatchItem *item, GError **error)
{
    const Settings *settings = item->settings;
    ReviewOptions options = {.theme = DEFAULT_THEME, .smoothing = settings->smoothing};
    if (settings->picture.colours && !theme_apply(&options.theme, settings->picture.colours, error))
        return false;
    g_autoptr(Replay) replay = open_replay(settings, item->demos, WITH_MAPS, error);
    if (!replay || !perspective_parse(replay->match, settings->perspective, &options.perspective, error))
        return false;
    SpanOptions shown = settings->spans;
    shown.keep_doubtful = true;
    g_autoptr(Spans) spans = open_spans(replay->match, &shown, error);
    g_autoptr(Spans) counted = spans ? spans_select(replay->match, &settings->spans, error) : NULL;
    if (!counted)
        return false;
    options.spans = spans;
    options.counted = counted;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) page = review_page(replay, &options, warnings, error);
    print_warnings(warnings);
    return page && output_write(item->output, settings->force, page->str, page->len, error);
}

static bool run_review(const Settings *settings, GError **error)
{
    const Batch batch = {.ending = ".html", .run = write_review};
    return batch_run(settings, &batch, settings->arguments, error);
}

const Command review_command = {
    .name = "review",
    .arguments = "DEMO... [-o OUT]",
    .summary = "Write one HTML page for going through a match",
    .details = "The page works offline and needs no other file. Press ? on it for its keys.",
    .examples = "demradar review match.dem\n"
                "# For one team's eyes: nothing that it did not see is in the file\n"
                "demradar review match.dem --perspective NORTH -o north.html\n"
                "# A page for each demo in a folder\n"
                "demradar review league/ -o pages/\n",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .groups = {&review_options, &selection_options, &demo_options, &game_options, &output_options},
    .run = run_review,
};
