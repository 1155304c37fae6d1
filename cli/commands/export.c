/* demradar export: a demo's data as a table. */
#include "cli/batch.h"
#include "cli/match_tables.h"
#include "cli/open.h"
#include "cli/timeline_tables.h"

#define TABLES "players|events|rounds|stats"
#define LEAST_RATE_HZ 0.01
#define MOST_RATE_HZ 1000.0

enum { PLAYERS, EVENTS, ROUNDS, STATS };

static int chosen_table;
static gboolean as_json;
static double rate_hz = 4;

OPTION_READER(read_rate)
{
    return option_number(option, text, LEAST_RATE_HZ, MOST_RATE_HZ, &rate_hz, error);
}

static const OptionGroup export_options = {
    "Export options",
    (const GOptionEntry[]){
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Write JSON instead of CSV, as -o NAME.json does too",
         NULL},
        {"rate", 0, 0, G_OPTION_ARG_CALLBACK, read_rate, "Samples a second in the players table (4)", "HZ"},
        G_OPTION_ENTRY_NULL,
    },
};

static bool export_demo(const Job *job, GError **error)
{
    const MapNeed maps = chosen_table == PLAYERS || chosen_table == ROUNDS ? WITH_MAPS : WITHOUT_MAPS;
    g_autoptr(Replay) replay = open_replay(job->demos, maps, error);
    g_autoptr(Spans) spans = replay ? open_spans(replay->match, &shared.spans, error) : NULL;
    if (!spans)
        return false;
    const TableFormat format = as_json ? TABLE_JSON : TABLE_CSV;
    switch (chosen_table) {
    case PLAYERS: return export_players(replay, spans, rate_hz, job->output, format, error);
    case EVENTS: return export_events(replay, spans, job->output, format, error);
    case ROUNDS: return export_rounds(replay, spans, job->output, format, error);
    default: return export_stats(replay, spans, job->output, format, error);
    }
}

static bool run_export(const char *const *arguments, GError **error)
{
    g_auto(GStrv) paths = g_strdupv((char **)arguments);
    g_autofree char *table = g_steal_pointer(&paths[g_strv_length(paths) - 1]);
    if (!option_choice("the table", table, TABLES, &chosen_table, error))
        return false;
    as_json = option_wants_json(as_json);
    g_autofree char *ending = g_strdup_printf(".%s.%s", table, as_json ? "json" : "csv");
    const Batch batch = {.ending = ending, .prints = true, .run = export_demo};
    return batch_run(&batch, (const char *const *)paths, error);
}

const Command export_command = {
    .name = "export",
    .arguments = "DEMO... " TABLES,
    .summary = "Write a table of players, events, rounds or statistics",
    .details = "A value that the demo does not hold is empty in CSV and null in JSON.",
    .examples = "# Everybody's position and state, 20 times a second\n"
                "demradar export match.dem players --rate 20 -o players.csv\n"
                "# All that happened, warm-up included\n"
                "demradar export match.dem events --all\n"
                "# One file for each demo in a folder\n"
                "demradar export demos stats --json -o tables\n",
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .groups = {&export_options, &selection_options, &demo_options, &game_options, &output_options},
    .run = run_export,
};
