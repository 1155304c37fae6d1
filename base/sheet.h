/* CSV as people and spreadsheets save it: any line ending, a byte order mark, UTF-16, semicolons or tabs,
 * quotes, empty rows, # comments, titles above the header, and columns in any order and letter case. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MAX_SHEET_BYTES = 128 << 20 };

typedef struct Sheet Sheet;

/* `columns` (NULL-terminated, borrowed) are the ones that the caller wants; the first `required` of them
 * tell the header from titles. Other columns are ignored. Errors read "PATH:LINE: cause". */
Sheet *sheet_parse(const char *path, GBytes *bytes, const char *const *columns, int required, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Moves to the next row that has anything in the wanted columns. False at the end or on an error. */
bool sheet_next(Sheet *sheet, GError **error);

int sheet_line(const Sheet *sheet);

/* `column` indexes the wanted columns. "" if the cell is empty or the column is absent. */
const char *sheet_text(const Sheet *sheet, int column);

/* An empty cell is NAN. A decimal comma is read, unless it could separate thousands. */
bool sheet_number(const Sheet *sheet, int column, double *number, GError **error);

/* Sets an error that names the cell and what it should hold, and returns false. */
bool sheet_reject(const Sheet *sheet, int column, const char *expected, GError **error);
