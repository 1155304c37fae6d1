/* Rows as CSV, or as a JSON list of objects. Give the cells in order; a row ends after its last column.
 * Text does no harm in a spreadsheet or a terminal. What is unknown is an empty cell, or null. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Table Table;
typedef enum { TABLE_CSV, TABLE_JSON } TableFormat;

/* `columns` is "time,round,name". A NULL path is standard output. */
Table *table_open(const char *path, bool replace, TableFormat format, const char *columns, GError **error);

void table_null(Table *table);
void table_text(Table *table, const char *text); /* NULL is unknown */
void table_integer(Table *table, int64_t value);
void table_number(Table *table, double value, int decimals); /* 0 to 6 decimals; NAN is unknown */

/* Without this no file appears. */
bool table_commit(Table *table, GError **error);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Writes a whole document, indented and harmless in a terminal, as table_open would. */
bool write_json(const char *path, bool replace, const json_t *document, GError **error);
