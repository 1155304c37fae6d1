#include "library/store.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/output.h"
#include "base/platform.h"

#include <string.h>

#define DEFAULT_NAME "library.sqlite"

/* SQLite's place for the mark of the program that owns a file. */
#define APPLICATION_ID "DmRd"
#define MARK_AS_OURS "PRAGMA application_id = 0x446D5264"
enum { APPLICATION_ID_OFFSET = 68, APPLICATION_ID_BYTES = 4 };

enum { WAIT_STEP_MS = 10, WAIT_STEPS_MAX = 6000 };

struct Store {
    sqlite3 *db;
    char *path;
    GHashTable *statements; /* by the address of their text */
    char *layout;           /* a digest of the schema and the release, once they are in place */
    int status;
    char *cause;
};

static bool check(Store *store, int status)
{
    const bool is_failure = status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE;
    if (is_failure && store->status == SQLITE_OK) {
        store->status = status;
        store->cause = g_strdup_printf("SQLite reports: %s.", sqlite3_errmsg(store->db));
    }
    return store->status == SQLITE_OK;
}

static void set_failure(Store *store, int status, const char *cause)
{
    if (store->status == SQLITE_OK) {
        store->status = status;
        store->cause = g_strdup(cause);
    }
}

void store_note_damage(Store *store)
{
    set_failure(store, SQLITE_CORRUPT, "It is damaged. Delete it, and try again.");
}

static void execute(Store *store, const char *sql)
{
    if (store->status == SQLITE_OK)
        check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

static int wait_for_others(G_GNUC_UNUSED void *context, int steps)
{
    g_usleep(WAIT_STEP_MS * G_TIME_SPAN_MILLISECOND);
    return steps < WAIT_STEPS_MAX && !cancelled(NULL);
}

/* Reads through SQLite's own handle, because closing another handle would drop this process's locks on the
 * file. No statement has run yet, so somebody else's database is left exactly as it is. */
static bool is_new_or_ours(sqlite3 *db)
{
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    char mark[APPLICATION_ID_BYTES] = {0};
    if (sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file) != SQLITE_OK ||
        !file->pMethods || file->pMethods->xFileSize(file, &size) != SQLITE_OK)
        return false;
    file->pMethods->xRead(file, mark, sizeof mark, APPLICATION_ID_OFFSET);
    return size == 0 || memcmp(mark, APPLICATION_ID, sizeof mark) == 0;
}

/* Absolute, so that SQLite gives no name a meaning of its own. */
static char *path_for(const char *chosen)
{
    if (chosen)
        return g_canonicalize_filename(chosen, NULL);
    g_autofree char *folder = platform_cache_folder();
    return g_build_filename(folder, DEFAULT_NAME, NULL);
}

static bool report(const Store *store, GError **error)
{
    return store->status == SQLITE_OK ||
           (!cancelled(error) &&
            fail(error, FAULT_OUTPUT, "The index %s cannot be used. %s", store->path, store->cause));
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

/* Takes `path`. */
static Store *store_new(char *path)
{
    Store *store = g_new(Store, 1);
    *store = (Store){.path = path, .statements = g_hash_table_new_full(NULL, NULL, NULL, finalize)};
    return store;
}

static bool open_database(Store *store, const char *name)
{
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    return check(store, sqlite3_open_v2(name, &store->db, flags, NULL));
}

Store *store_open_temporary(GError **error)
{
    Store *store = store_new(g_strdup("in the folder for temporary files"));
    open_database(store, ""); /* SQLite keeps it in memory until it grows large */
    if (!report(store, error))
        g_clear_pointer(&store, store_free);
    return store;
}

Store *store_open(const char *path, GError **error)
{
    Store *store = store_new(path_for(path));
    g_autofree char *folder = g_path_get_dirname(store->path);
    const bool has_folder = output_make_folder(folder, error);
    if (g_file_test(store->path, G_FILE_TEST_EXISTS) && !g_file_test(store->path, G_FILE_TEST_IS_REGULAR))
        set_failure(store, SQLITE_CANTOPEN, "It is not a file. Choose another path.");
    else if (has_folder && open_database(store, store->path) && path && !is_new_or_ours(store->db))
        set_failure(store, SQLITE_CANTOPEN,
                    "demradar did not make this file, so it is left as it is. Choose another path.");
    if (!has_folder || !report(store, error)) {
        store_free(store);
        return NULL;
    }
    sqlite3_busy_handler(store->db, wait_for_others, NULL);
    output_protect(store->path);
    return store;
}

void store_free(Store *store)
{
    if (!store)
        return;
    g_hash_table_unref(store->statements);
    sqlite3_close(store->db);
    g_free(store->path);
    g_free(store->layout);
    g_free(store->cause);
    g_free(store);
}

static int bind(sqlite3_stmt *statement, int place, const SqlValue *value)
{
    switch (value->type) {
    case SQL_INTEGER: return sqlite3_bind_int64(statement, place, value->integer);
    case SQL_REAL: return sqlite3_bind_double(statement, place, value->real);
    case SQL_TEXT: return sqlite3_bind_text(statement, place, value->text, -1, SQLITE_STATIC);
    case SQL_BLOB: return sqlite3_bind_blob64(statement, place, value->bytes, value->size, SQLITE_STATIC);
    default: return sqlite3_bind_null(statement, place);
    }
}

sqlite3_stmt *store_query(Store *store, const char *sql, const SqlValue *values)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, sql);
    if (store->status != SQLITE_OK)
        return NULL;
    if (!statement && check(store, sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL)))
        g_hash_table_insert(store->statements, (gpointer)sql, statement);
    sqlite3_reset(statement);
    for (int i = 0; values && i < sqlite3_bind_parameter_count(statement); i++)
        check(store, bind(statement, i + 1, &values[i]));
    return statement;
}

bool store_next(Store *store, sqlite3_stmt *query)
{
    const int status = store->status == SQLITE_OK ? sqlite3_step(query) : SQLITE_DONE;
    check(store, status);
    return status == SQLITE_ROW;
}

void store_run(Store *store, const char *sql, const SqlValue *values)
{
    store_next(store, store_query(store, sql, values));
}

const char *store_text(sqlite3_stmt *query, int column)
{
    return (const char *)sqlite3_column_text(query, column);
}

/* A query that was left before its last row would keep the transaction open. */
static void reset_queries(Store *store)
{
    for (sqlite3_stmt *query = NULL; (query = sqlite3_next_stmt(store->db, query));)
        sqlite3_reset(query);
}

static bool has_layout(Store *store, const char *layout)
{
    sqlite3_stmt *query = NULL;
    const int status = sqlite3_prepare_v2(store->db, "SELECT digest FROM layout", -1, &query, NULL);
    const bool has_table = status != SQLITE_ERROR && check(store, status);
    const bool fits = has_table && store_next(store, query) && g_strcmp0(store_text(query, 0), layout) == 0;
    sqlite3_finalize(query);
    return fits;
}

void store_begin(Store *store, bool writes)
{
    execute(store, writes ? "BEGIN IMMEDIATE" : "BEGIN");
    if (store->layout && !has_layout(store, store->layout))
        set_failure(store, SQLITE_BUSY, "Another run of demradar has just emptied it. Try again.");
}

bool store_end(Store *store, GError **error)
{
    reset_queries(store);
    execute(store, "COMMIT");
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return report(store, error);
}

static void drop_tables(Store *store)
{
    g_autoptr(GString) script = g_string_new(NULL);
    sqlite3_stmt *query = store_query(store,
                                      "SELECT printf('DROP TABLE \"%w\";', name) FROM sqlite_master "
                                      "WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
                                      NULL);
    while (store_next(store, query))
        g_string_append(script, store_text(query, 0));
    execute(store, script->str);
}

/* With a write-ahead log, readers and a writer do not wait for each other. SQLite does not wait for the lock
 * that this change takes. */
static void use_write_ahead_log(Store *store)
{
    int status = SQLITE_OK, steps = 0;
    do
        status = sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
    while (status == SQLITE_BUSY && wait_for_others(NULL, steps++));
    check(store, status);
}

static void build(Store *store, const char *schema, const char *layout)
{
    execute(store, MARK_AS_OURS);
    use_write_ahead_log(store);
    store_begin(store, true);
    if (!has_layout(store, layout)) {
        drop_tables(store);
        execute(store, schema);
        execute(store, "CREATE TABLE layout (digest TEXT)");
        store_run(store, "INSERT INTO layout VALUES (?)", SQL_VALUES(SQL_STRING(layout)));
    }
    store_end(store, NULL);
}

void store_require_schema(Store *store, const char *schema, const char *release)
{
    g_autoptr(Digest) digest = digest_new();
    digest_add_text(digest, schema);
    digest_add_text(digest, release);
    char *layout = digest_finish(digest);
    g_clear_pointer(&store->layout, g_free);
    execute(store, "PRAGMA synchronous = NORMAL");
    if (!has_layout(store, layout) && store->status == SQLITE_OK)
        build(store, schema, layout);
    store->layout = layout;
}

bool store_recover(Store *store, GError **error)
{
    /* Our statements are right, so a plain error means that a table is not as we made it. */
    const int status = store->status;
    if (status != SQLITE_CORRUPT && status != SQLITE_NOTADB && status != SQLITE_ERROR &&
        status != SQLITE_CONSTRAINT)
        return false;
    g_clear_error(error);
    store->status = SQLITE_OK;
    g_clear_pointer(&store->cause, g_free);
    g_hash_table_remove_all(store->statements);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
    execute(store, "VACUUM");
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_RESET_DATABASE, 0, NULL);
    return true;
}
