#include "cli/table.h"

#include "base/output.h"
#include "base/safe_text.h"
#include "render/report/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLUSH_BYTES = 1 << 16, MOST_DECIMALS = 6, MOST_DIGITS = 24 };

#define MOST_EXACT_INTEGER 9e15
#define FORMULA_STARTS "=+-@"

struct Table {
    Output *output;
    TableFormat format;
    GString *pending;
    GStrv leads; /* what stands before each column's cell */
    int column;
    bool has_rows;
};

/* Short pieces make up most of a table, and GLib's general insertion costs more than they do. */
static void put(Table *table, const char *bytes, size_t size)
{
    GString *pending = table->pending;
    if (pending->len + size >= pending->allocated_len) {
        g_string_append_len(pending, bytes, (gssize)size);
        return;
    }
    memcpy(pending->str + pending->len, bytes, size);
    pending->len += size;
    pending->str[pending->len] = '\0';
}

static void put_text(Table *table, const char *text)
{
    put(table, text, strlen(text));
}

static void flush(Table *table)
{
    fwrite(table->pending->str, 1, table->pending->len, output_stream(table->output));
    g_string_truncate(table->pending, 0);
}

Table *table_open(const char *path, bool replace, TableFormat format, const char *columns, GError **error)
{
    Output *output = output_open(path, replace, error);
    if (!output)
        return NULL;
    Table *table = g_new(Table, 1);
    *table = (Table){.output = output, .format = format, .leads = g_strsplit(columns, ",", -1)};
    table->pending = g_string_new(format == TABLE_CSV ? columns : "[");
    for (int i = 0; table->leads[i]; i++) {
        g_autofree char *name = table->leads[i];
        table->leads[i] = format == TABLE_CSV ? g_strdup(i ? "," : "\n")
                                              : g_strdup_printf("%s\"%s\":", i ? "," : "\n{", name);
    }
    return table;
}

static void begin_cell(Table *table)
{
    if (table->format == TABLE_JSON && table->column == 0 && table->has_rows)
        put_text(table, ",");
    put_text(table, table->leads[table->column]);
}

static void end_cell(Table *table)
{
    if (table->leads[++table->column])
        return;
    table->column = 0;
    table->has_rows = true;
    if (table->format == TABLE_JSON)
        put_text(table, "}");
    if (table->pending->len >= FLUSH_BYTES)
        flush(table);
}

static void put_cell(Table *table, const char *bytes, size_t size)
{
    begin_cell(table);
    put(table, bytes, size);
    end_cell(table);
}

void table_null(Table *table)
{
    const char *nothing = table->format == TABLE_JSON ? "null" : "";
    put_cell(table, nothing, strlen(nothing));
}

/* Writes value / 10^decimals; printf would take most of a large export's time. */
static void put_scaled(Table *table, int64_t value, int decimals)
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
    put_cell(table, first, (size_t)(digits + sizeof digits - first));
}

void table_integer(Table *table, int64_t value)
{
    put_scaled(table, value, 0);
}

void table_number(Table *table, double value, int decimals)
{
    static const double scales[MOST_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    const double scaled = value * scales[decimals];
    if (!isfinite(value)) {
        table_null(table);
    } else if (fabs(scaled) < MOST_EXACT_INTEGER) {
        put_scaled(table, llrint(scaled), decimals);
    } else {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_dtostr(text, sizeof text, value);
        put_cell(table, text, strlen(text));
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

static bool needs_no_escape(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = (guchar)*at < 0x80 ? (gunichar)*at : g_utf8_get_char_validated(at, -1);
        const bool special = character < 0x7F
                                 ? character < ' ' || *at == '"' || *at == ',' || *at == ';' || *at == '\\'
                                 : !g_unichar_validate(character) || is_control_character(character);
        if (special)
            return false;
    }
    return g_ascii_isalnum(*text) || !reads_as_formula(text);
}

void table_text(Table *table, const char *text)
{
    if (!text) {
        table_null(table);
        return;
    }
    begin_cell(table);
    if (!needs_no_escape(text)) {
        (table->format == TABLE_JSON ? append_json_text : append_csv_text)(table->pending, text);
    } else if (table->format == TABLE_JSON) {
        put_text(table, "\"");
        put_text(table, text);
        put_text(table, "\"");
    } else {
        put_text(table, text);
    }
    end_cell(table);
}

bool table_commit(Table *table, GError **error)
{
    g_assert(table->column == 0);
    put_text(table, table->format == TABLE_JSON ? "\n]\n" : "\n");
    flush(table);
    return output_commit(table->output, error);
}

void table_free(Table *table)
{
    if (!table)
        return;
    output_free(table->output);
    g_string_free(table->pending, TRUE);
    g_strfreev(table->leads);
    g_free(table);
}

bool write_json(const char *path, bool replace, const json_t *document, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_harmless_json(text, document, JSON_INDENT(2));
    g_string_append_c(text, '\n');
    return output_write(path, replace, text->str, text->len, error);
}
