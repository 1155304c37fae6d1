#include "base/output.h"
#include "cli/batch.h"
#include "cli/open.h"
#include "cli/table.h"
#include "render/report/printout.h"
#include "render/report/report.h"

#include <string.h>

static gboolean as_json;

static const OptionGroup info_options = {
    "Info options",
    (const GOptionEntry[]){
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, with every round and every figure", NULL},
        G_OPTION_ENTRY_NULL,
    },
};

static bool print_info(const Job *job, GError **error)
{
    g_autoptr(Replay) replay = open_replay(job->demos, WITHOUT_MAPS, error);
    if (!replay)
        return false;
    const bool has_play = replay->timeline->duration > 0;
    g_autoptr(Spans) spans = has_play ? spans_select(replay->match, &shared.spans, error) : NULL;
    if (has_play && !spans)
        return false;
    json_auto_t *summary = report_summary(replay, spans);
    if (as_json)
        return write_json(job->output, summary, error);
    g_autofree char *printout = printout_from_summary(summary, shared.spans.all);
    return output_write(job->output, shared.force, printout, strlen(printout), error);
}

static bool run_info(const char *const *arguments, GError **error)
{
    as_json = option_wants_json(as_json);
    const Batch batch = {.ending = as_json ? ".info.json" : ".info.txt", .prints = true, .run = print_info};
    return batch_run(&batch, arguments, error);
}

const Command info_command = {
    .name = "info",
    .arguments = "DEMO... [--json]",
    .summary = "Print the map, teams, score, rounds and scoreboard",
    .details = "Needs no map. --rounds, --from, --to and --all choose the play that the scoreboard counts. "
               "--all also lists every round that the server played, with the numbers that --live takes.",
    .examples = "demradar info match.dem\n"
                "# The scoreboard of the second half\n"
                "demradar info match.dem --rounds 16-30\n"
                "# Two halves as one match, for a script\n"
                "demradar info --join first.dem second.dem --json\n",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .groups = {&info_options, &selection_options, &demo_options, &game_options, &output_options},
    .run = run_info,
};
