/* demradar export: a demo's data as a table. */
#include "cli/batch.h"
#include "cli/open.h"
#include "export/table.h"
#include "export/table_writer.h"

#define LEAST_RATE_HZ 0.01
#define MOST_RATE_HZ 1000.0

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
static const Table *chosen_table(const Settings *settings, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; ALL_TABLES[i]; i++)
        g_string_append_printf(names, "%s%s", i ? "|" : "", ALL_TABLES[i]->name);
    const guint last = g_strv_length((char **)settings->arguments) - 1;
    int index = 0;
    return option_choice("the table", settings->arguments[last], names->str, &index, error)
               ? ALL_TABLES[index]
               : NULL;
}

static bool export_demo(const BatchItem *item, GError **error)
{
    const Settings *settings = item->settings;
    const Table *table = chosen_table(settings, NULL);
    g_autoptr(Replay) replay =
        open_replay(settings, item->demos, table->uses_maps ? WITH_MAPS : WITHOUT_MAPS, error);
    g_autoptr(Spans) spans = replay ? open_spans(replay->match, &settings->spans, error) : NULL;
    if (!spans)
        return false;
    const TableFormat format = settings_want_json(settings) ? TABLE_JSON : TABLE_CSV;
    g_autoptr(GArray) columns = table_columns(table);
    g_autoptr(TableWriter) writer =
        table_writer_open_for(item->output, settings->force, format, columns, error);
    const TableSource source = {replay, spans, .rate_hz = settings->rate_hz};
    return writer && table_read(table, &source, table_writer_sink(writer), error) &&
           table_writer_commit(writer, error);
}

static bool run_export(const Settings *settings, GError **error)
{
    if (!chosen_table(settings, error))
        return false;
    g_auto(GStrv) paths = g_strdupv((char **)settings->arguments);
    g_autofree char *name = g_steal_pointer(&paths[g_strv_length(paths) - 1]);
    g_autofree char *ending = g_strdup_printf(".%s.%s", name, settings_want_json(settings) ? "json" : "csv");
    const Batch batch = {.ending = ending, .prints = true, .run = export_demo};
    return batch_run(settings, &batch, (const char *const *)paths, error);
}

const Command export_command = {
    .name = "export",
    .arguments = "DEMO... players|events|rounds|stats",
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
