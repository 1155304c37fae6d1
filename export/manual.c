#include "export/manual.h"

#include "export/table.h"

#include <stdio.h>

static const char *const TYPE_NAMES[] = {
    [COLUMN_TEXT] = "text", [COLUMN_INTEGER] = "integer", [COLUMN_FLAG] = "flag", [COLUMN_NUMBER] = "number"};

static bool share_a_line(const Column *a, const Column *b)
{
    return a->description == b->description && a->type == b->type && a->is_estimate == b->is_estimate;
}

static void append_group(GString *text, const ColumnGroup *group)
{
    g_autoptr(GArray) columns = column_group_expand(group);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = &g_array_index(columns, Column, i);
        const bool begins_line = i == 0 || !share_a_line(column - 1, column);
        g_string_append_printf(text, "%s`%s`", begins_line ? "| " : ", ", column->name);
        if (i + 1 == columns->len || !share_a_line(column, column + 1))
            g_string_append_printf(text, " | %s%s | %s |\n", TYPE_NAMES[column->type],
                                   column->is_estimate ? ", **estimate**" : "", column->description);
    }
}

void print_column_reference(void)
{
    g_autoptr(GString) text = g_string_new(
        "# Columns\n\n"
        "The columns of each table of `demradar export`, in order, as `make docs` collects them.\n"
        "[data.md](data.md) explains what the tables share.\n");
    for (const Table *const *table = ALL_TABLES; *table; table++) {
        g_string_append_printf(text, "\n## %s\n\n%s\n\n| Column | Type | Value |\n|---|---|---|\n",
                               (*table)->name, (*table)->description);
        for (const ColumnGroup *group = (*table)->groups; group->columns; group++)
            if (!group->is_repeat)
                append_group(text, group);
    }
    fputs(text->str, stdout);
}
