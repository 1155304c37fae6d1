/* demradar export: a demo's data as a table. */
#include "cli/batch.h"
#include "cli/match_tables.h"
#include "cli/open.h"
#include "cli/timeline_tables.h"

#define TABLES "players|events|rounds|stats"
#define LEAST_RATE_HZ 0.01
#define MOST_RATE_HZ 1000.0

enum { PLAYERS, EVENTS, ROUNDS, STATS };

static const OptionGroup export_options = {
    "Export options",
    (const Option[]){
        {"json", NULL, "Write JSON instead of CSV, as -o NAME.json does too", FLAG_IN(json)},
        {"rate", "HZ", "Samples a second in the players table (4)",
         NUMBER_IN(rate_hz, LEAST_RATE_HZ, MOST_RATE_HZ)},
        {0},
    },
};

/* The last argument names it. */
static bool read_table(const Settings *settings, int *table, GError **error)
{
    const guint last = g_strv_length((char **)settings->arguments) - 1;
    return option_choice("the table", settings->arguments[last], TABLES, table, error);
}

static bool export_demo(const BatchItem *item, GError **error)
{
    const Settings *settings = item->settings;
    int table = PLAYERS;
    read_table(settings, &table, NULL);
    const MapNeed maps = table == PLAYERS || table == ROUNDS ? WITH_MAPS : WITHOUT_MAPS;
    g_autoptr(Replay) replay = open_replay(settings, item->demos, maps, error);
    g_autoptr(Spans) spans = replay ? open_spans(replay->match, &settings->spans, error) : NULL;
    if (!spans)
        return false;
    const TableFormat format = settings_want_json(settings) ? TABLE_JSON : TABLE_CSV;
    switch (table) {
    case PLAYERS:
        return export_players(replay, spans, settings->rate_hz, item->output, settings->force, format, error);
    case EVENTS: return export_events(replay, spans, item->output, settings->force, format, error);
    case ROUNDS: return export_rounds(replay, spans, item->output, settings->force, format, error);
    default: return export_stats(replay, spans, item->output, settings->force, format, error);
    }
}

static bool run_export(const Settings *settings, GError **error)
{
    int table = PLAYERS;
    if (!read_table(settings, &table, error))
        return false;
    g_auto(GStrv) paths = g_strdupv((char **)settings->arguments);
    g_autofree char *name = g_steal_pointer(&paths[g_strv_length(paths) - 1]);
    g_autofree char *ending = g_strdup_printf(".%s.%s", name, settings_want_json(settings) ? "json" : "csv");
    const Batch batch = {.ending = ending, .prints = true, .run = export_demo};
    return batch_run(settings, &batch, (const char *const *)paths, error);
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
