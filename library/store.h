/* The index's SQLite file. After an error, statements do nothing and give no rows. So a series of statements
 * is checked only once, at its end. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Store Store;

typedef struct {
    enum { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BLOB } type;
    union {
        int64_t integer;
        double real;
        const char *text; /* NULL is SQL's */
        const void *bytes;
    };
    size_t size; /* of a blob */
} SqlValue;

#define SQL_INT(value) ((SqlValue){SQL_INTEGER, .integer = (int64_t)(value)})
#define SQL_NUMBER(value) ((SqlValue){SQL_REAL, .real = (value)})
#define SQL_STRING(value) ((SqlValue){SQL_TEXT, .text = (value)})
#define SQL_BYTES(data, count) ((SqlValue){SQL_BLOB, .bytes = (data), .size = (count)})
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__})

/* Refuses a file that is not an index of ours. A NULL path is the one in the cache folder. */
Store *store_open(const char *path, GError **error);

/* An empty one, which is gone when it is freed. */
Store *store_open_temporary(GError **error);

void store_free(Store *store);

/* Empties the index and runs `schema`, unless that is how this release made it. */
void store_require_schema(Store *store, const char *schema, const char *release);

/* A transaction, which sees one state of the index. One that writes waits for other writers. */
void store_begin(Store *store, bool writes);

/* Commits, or rolls back and gives the first error. */
bool store_end(Store *store, GError **error);

/* `sql` is a literal or an interned string. There is a value for each of its parameters, and they must last
 * while rows are taken. */
sqlite3_stmt *store_query(Store *store, const char *sql, const SqlValue *values);
bool store_next(Store *store, sqlite3_stmt *query);

/* For a statement without rows. */
void store_run(Store *store, const char *sql, const SqlValue *values);

/* Lasts until the next row; NULL for SQL's. */
const char *store_text(sqlite3_stmt *query, int column);

/* For what SQLite cannot notice. */
void store_note_damage(Store *store);

/* If the last error was damage, forgets it and `error`, empties the file and returns true. */
bool store_recover(Store *store, GError **error);
