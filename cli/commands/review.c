#include "render/review/review.h"
#include "base/output.h"
#include "cli/batch.h"
#include "cli/open.h"

static char *perspective, *colours;

static const OptionGroup review_options = {
    "Review options",
    (const GOptionEntry[]){
        {"perspective", 0, 0, G_OPTION_ARG_FILENAME, &perspective,
         "Put into the file only what this side or team saw", "all|t|ct|TEAM"},
        {"colours", 0, 0, G_OPTION_ARG_FILENAME, &colours, "colour-blind, or a list like t=ff8800,ct=00aaff",
         "LIST"},
        G_OPTION_ENTRY_NULL,
    },
};

static bool write_review(const Job *job, GError **error)
{
    ReviewOptions options = {
        .theme = DEFAULT_THEME, .smoothing = shared.smoothing, .uses_threads = shared.threads > 1};
    if (colours && !theme_apply(&options.theme, colours, error))
        return false;
    g_autoptr(Replay) replay = open_replay(job->demos, WITH_MAPS, error);
    if (!replay || !perspective_parse(replay->match, perspective, &options.perspective, error))
        return false;
    SpanOptions shown = shared.spans;
    shown.keep_doubtful = true;
    g_autoptr(Spans) spans = open_spans(replay->match, &shown, error);
    g_autoptr(Spans) counted = spans ? spans_select(replay->match, &shared.spans, error) : NULL;
    if (!counted)
        return false;
    options.spans = spans;
    options.counted = counted;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) page = review_page(replay, &options, warnings, error);
    print_warnings(warnings);
    return page && output_write(job->output, shared.force, page->str, page->len, error);
}

static bool run_review(const char *const *arguments, GError **error)
{
    const Batch batch = {.ending = ".html", .run = write_review};
    return batch_run(&batch, arguments, error);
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
