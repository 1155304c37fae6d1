#include "cli/match_tables.h"

#include "render/report/report.h"

enum { DECIMALS = 3 };

static void put_value(Table *table, const json_t *value)
{
    if (json_is_integer(value))
        table_integer(table, json_integer_value(value));
    else if (json_is_boolean(value))
        table_integer(table, json_is_true(value));
    else if (json_is_real(value))
        table_number(table, json_real_value(value), DECIMALS);
    else
        table_text(table, json_string_value(value));
}

static bool write_rows(const json_t *rows, const char *columns, const char *path, bool replace,
                       TableFormat format, GError **error)
{
    g_autoptr(Table) table = table_open(path, replace, format, columns, error);
    if (!table)
        return false;
    g_auto(GStrv) keys = g_strsplit(columns, ",", -1);
    for (size_t i = 0; i < json_array_size(rows); i++)
        for (char **key = keys; *key; key++)
            put_value(table, json_object_get(json_array_get(rows, i), *key));
    return table_commit(table, error);
}

bool export_rounds(const Replay *replay, const Spans *spans, const char *path, bool replace,
                   TableFormat format, GError **error)
{
    json_auto_t *rows = json_array();
    for (size_t i = 0; i < replay->match->round_count; i++)
        if (spans->has_round[i])
            json_array_append_new(rows, report_round(replay, &replay->match->rounds[i], (Perspective){0}));
    return write_rows(rows, REPORT_ROUND_COLUMNS, path, replace, format, error);
}

bool export_stats(const Replay *replay, const Spans *spans, const char *path, bool replace,
                  TableFormat format, GError **error)
{
    json_auto_t *rows = report_stats(replay->match, spans, (Perspective){0});
    g_autofree char *columns = report_stat_columns();
    return write_rows(rows, columns, path, replace, format, error);
}
