/* Where a table's rows go: a CSV or JSON file, a JSON list, a database. */
#pragma once

#include "export/column.h"

typedef struct {
    /* Takes one row, with a cell for each column. Its text lasts only for the call. */
    void (*take)(void *context, const Column *columns, const Cell *cells, size_t count);
    void *context;
} RowSink;
