#include "export/table_writer.h"

#include "base/output.h"
#include "base/safe_text.h"
#include "export/json_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLUSH_BYTES = 1 << 16, MOST_DECIMALS = 6, MOST_DIGITS = 24 };

#define MOST_EXACT_INTEGER 9e15
#define FORMULA_STARTS "=+-@"

struct TableWriter {
    Output *output;
    TableFormat format;
    GString *pending;
    GStrv leads; /* what stands before each column's cell */
    int column;
    bool has_rows;
};

/* Short pieces make up most of a table, and GLib's general insertion costs more than they do. */
static void put(TableWriter *writer, const char *bytes, size_t size)
{
    GString *pending = writer->pending;
    if (pending->len + size >= pending->allocated_len) {
        g_string_append_len(pending, bytes, (gssize)size);
        return;
    }
    memcpy(pending->str + pending->len, bytes, size);
    pending->len += size;
    pending->str[pending->len] = '\0';
}

static void put_text(TableWriter *writer, const char *text)
{
    put(writer, text, strlen(text));
}

static void flush(TableWriter *writer)
{
    fwrite(writer->pending->str, 1, writer->pending->len, output_stream(writer->output));
    g_string_truncate(writer->pending, 0);
}

TableWriter *table_writer_open(const char *path, bool replace, TableFormat format, const char *columns,
                               GError **error)
{
    Output *output = output_open(path, replace, error);
    if (!output)
        return NULL;
    TableWriter *writer = g_new(TableWriter, 1);
    *writer = (TableWriter){.output = output, .format = format, .leads = g_strsplit(columns, ",", -1)};
    writer->pending = g_string_new(format == TABLE_CSV ? columns : "[");
    for (int i = 0; writer->leads[i]; i++) {
        g_autofree char *name = writer->leads[i];
        writer->leads[i] = format == TABLE_CSV ? g_strdup(i ? "," : "\n")
                                               : g_strdup_printf("%s\"%s\":", i ? "," : "\n{", name);
    }
    return writer;
}

TableWriter *table_writer_open_for(const char *path, bool replace, TableFormat format, const GArray *columns,
                                   GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++)
        g_string_append_printf(names, "%s%s", i ? "," : "", g_array_index(columns, Column, i).name);
    return table_writer_open(path, replace, format, names->str, error);
}

static void begin_cell(TableWriter *writer)
{
    if (writer->format == TABLE_JSON && writer->column == 0 && writer->has_rows)
        put_text(writer, ",");
    if (writer->format == TABLE_CSV)
        g_string_append_c(writer->pending, *writer->leads[writer->column]);
    else
        put_text(writer, writer->leads[writer->column]);
}

static void end_cell(TableWriter *writer)
{
    if (writer->leads[++writer->column])
        return;
    writer->column = 0;
    writer->has_rows = true;
    if (writer->format == TABLE_JSON)
        put_text(writer, "}");
    if (writer->pending->len >= FLUSH_BYTES)
        flush(writer);
}

static void put_cell(TableWriter *writer, const char *bytes, size_t size)
{
    begin_cell(writer);
    put(writer, bytes, size);
    end_cell(writer);
}

void table_writer_null(TableWriter *writer)
{
    const char *nothing = writer->format == TABLE_JSON ? "null" : "";
    put_cell(writer, nothing, strlen(nothing));
}

/* Writes value / 10^decimals; printf would take most of a large export's time. */
static void put_scaled(TableWriter *writer, int64_t value, int decimals)
{
    char digits[MOST_DIGITS];
    char *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (int place = -decimals; rest || place <= 0; place++, rest /= 10) {
        if (place == 0 && decimals)
            *--first = '.';
        *--first = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--first = '-';
    put_cell(writer, first, (size_t)(digits + sizeof digits - first));
}

void table_writer_integer(TableWriter *writer, int64_t value)
{
    put_scaled(writer, value, 0);
}

void table_writer_number(TableWriter *writer, double value, int decimals)
{
    static const double scales[MOST_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    const double scaled = value * scales[decimals];
    if (!isfinite(value)) {
        table_writer_null(writer);
    } else if (fabs(scaled) < MOST_EXACT_INTEGER) {
        put_scaled(writer, llrint(scaled), decimals);
    } else {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_dtostr(text, sizeof text, value);
        put_cell(writer, text, strlen(text));
    }
}

/* Jansson leaves C1 controls and direction overrides as they are, and terminals act on them. */
static void append_harmless_json(GString *to, const json_t *value, size_t flags)
{
    char *text = json_dumps(value, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(JSON_DIGITS));
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character != '\n' && is_control_character(character))
            g_string_append_printf(to, "\\u%04X", character);
        else
            g_string_append_unichar(to, character);
    }
    free(text);
}

static void append_json_text(GString *to, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_auto_t *string = json_string(valid);
    append_harmless_json(to, string, 0);
}

static bool reads_as_formula(const char *text)
{
    text += strspn(text, " \"");
    return *text && strchr(FORMULA_STARTS, *text);
}

/* An apostrophe keeps a cell from being a formula. Many countries' spreadsheets begin a cell at ';' too. */
static void append_csv_text(GString *to, const char *text)
{
    g_autofree char *printable = printable_text(text);
    const char *quote = strpbrk(printable, "\",;") ? "\"" : "";
    g_string_append(to, quote);
    for (const char *at = printable; *at; at++) {
        if ((at == printable || at[-1] == ';') && reads_as_formula(at))
            g_string_append_c(to, '\'');
        if (*at == '"')
            g_string_append_c(to, '"');
        g_string_append_c(to, *at);
    }
    g_string_append(to, quote);
}

static bool is_plain_ascii(char byte)
{
    return (guchar)byte >= ' ' && (guchar)byte < 0x7F && byte != '"' && byte != ',' && byte != ';' &&
           byte != '\\';
}

static bool needs_no_escape(const char *text)
{
    for (const char *at = text;; at = g_utf8_next_char(at)) {
        while (is_plain_ascii(*at))
            at++;
        if (!*at)
            return g_ascii_isalnum(*text) || !reads_as_formula(text);
        const gunichar character = g_utf8_get_char_validated(at, -1);
        if (character < 0x80 || !g_unichar_validate(character) || is_control_character(character))
            return false;
    }
}

void table_writer_text(TableWriter *writer, const char *text)
{
    if (!text) {
        table_writer_null(writer);
        return;
    }
    begin_cell(writer);
    if (!needs_no_escape(text)) {
        (writer->format == TABLE_JSON ? append_json_text : append_csv_text)(writer->pending, text);
    } else if (writer->format == TABLE_JSON) {
        put_text(writer, "\"");
        put_text(writer, text);
        put_text(writer, "\"");
    } else {
        put_text(writer, text);
    }
    end_cell(writer);
}

static void put_row(void *writer, const Column *columns, const Cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!cells[i].known)
            table_writer_null(writer);
        else if (columns[i].type == COLUMN_TEXT)
            table_writer_text(writer, cells[i].text);
        else if (columns[i].type == COLUMN_NUMBER)
            table_writer_number(writer, cells[i].number, columns[i].decimals);
        else
            table_writer_integer(writer, (int64_t)cells[i].number);
    }
}

RowSink table_writer_sink(TableWriter *writer)
{
    return (RowSink){put_row, writer};
}

bool table_writer_commit(TableWriter *writer, GError **error)
{
    g_assert(writer->column == 0);
    put_text(writer, writer->format == TABLE_JSON ? "\n]\n" : "\n");
    flush(writer);
    return output_commit(writer->output, error);
}

void table_writer_free(TableWriter *writer)
{
    if (!writer)
        return;
    output_free(writer->output);
    g_string_free(writer->pending, TRUE);
    g_strfreev(writer->leads);
    g_free(writer);
}

bool write_json(const char *path, bool replace, const json_t *document, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_harmless_json(text, document, JSON_INDENT(2));
    g_string_append_c(text, '\n');
    return output_write(path, replace, text->str, text->len, error);
}
