#include "export/table.h"

#include "base/error.h"
#include "demo/files.h"
#include "export/player_keys.h"

const Table *const ALL_TABLES[] = {&PLAYERS_TABLE,       &EVENTS_TABLE, &ROUNDS_TABLE, &STATS_TABLE,
                                   &PLAYER_ROUNDS_TABLE, &KILLS_TABLE,  &DAMAGE_TABLE, &BLINDS_TABLE,
                                   &GRENADES_TABLE,      &SHOTS_TABLE,  NULL};

struct Rows {
    const Column *columns;
    Cell *cells;
    size_t count;
    RowSink sink;
};

static const char *with_stem(const char *pattern, const char *stem)
{
    if (!stem)
        return pattern;
    g_autoptr(GString) text = g_string_new(pattern);
    g_string_replace(text, "*", stem, 0);
    return g_intern_string(text->str);
}

GArray *column_group_expand(const ColumnGroup *group)
{
    GArray *columns = g_array_new(false, false, sizeof(Column));
    const char *description = NULL;
    for (const Column *declared = group->columns; declared->name; declared++) {
        if (declared->description)
            description = with_stem(declared->description, group->stem);
        Column column = *declared;
        column.name = with_stem(declared->name, group->stem);
        column.description = description;
        column.is_estimate |= group->is_estimate;
        column.offset += group->offset;
        g_array_append_val(columns, column);
    }
    return columns;
}

GArray *table_columns(const Table *table)
{
    GArray *columns = g_array_new(false, false, sizeof(Column));
    for (const ColumnGroup *group = table->groups; group->columns; group++) {
        g_autoptr(GArray) more = column_group_expand(group);
        g_array_append_vals(columns, more->data, more->len);
    }
    return columns;
}

static Cell text_cell(const char *text)
{
    return (Cell){.known = text && *text, .text = text};
}

static Cell read_member(MemberType type, const void *member)
{
    switch (type) {
    case MEMBER_TEXT: return text_cell(*(const char *const *)member);
    case MEMBER_CELL: return *(const Cell *)member;
    case MEMBER_DOUBLE: return cell_of(*(const double *)member);
    case MEMBER_FLOAT: return cell_of(*(const float *)member);
    case MEMBER_INT: return cell_of(*(const int *)member);
    case MEMBER_BOOL: return cell_of(*(const bool *)member);
    }
    return (Cell){0};
}

void rows_add(Rows *rows, const void *row)
{
    for (size_t i = 0; i < rows->count; i++)
        rows->cells[i] = read_member(rows->columns[i].member, (const char *)row + rows->columns[i].offset);
    rows->sink.take(rows->sink.context, rows->columns, rows->cells, rows->count);
}

static GStrv name_demos(const TableSource *source)
{
    const Timeline *timeline = source->replay->timeline;
    GStrv names = g_new0(char *, timeline->part_count + 1);
    for (size_t i = 0; i < timeline->part_count; i++) {
        const char *path = timeline->parts[i].demo_path;
        if (source->is_anonymous || !(source->demo || path))
            names[i] = g_strdup("");
        else
            names[i] = source->demo ? g_strdup(source->demo) : demo_stem(path);
    }
    return names;
}

bool table_read(const Table *table, const TableSource *source, RowSink sink, GError **error)
{
    g_autoptr(GArray) columns = table_columns(table);
    g_autofree Cell *cells = g_new(Cell, columns->len);
    g_auto(GStrv) demo_names = name_demos(source);
    g_auto(GStrv) player_keys = source->is_anonymous ? NULL : player_keys_new(source->replay->match);
    TableSource named = *source;
    named.demo_names = demo_names;
    named.player_keys = player_keys;
    table->list_rows(&named, &(Rows){&g_array_index(columns, Column, 0), cells, columns->len, sink});
    return !cancelled(error);
}
