#include "library/schema.h"

#include "analysis/moments/moment.h"

static const char OWN_TABLES[] =
    "CREATE TABLE demos (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT UNIQUE NOT NULL, maps TEXT, "
    "doubts TEXT, duration REAL, rounds INTEGER, has_maps INTEGER, is_pov INTEGER, opening TEXT, "
    "options TEXT, lookups TEXT, game_files TEXT);\n"
    "CREATE TABLE files (file TEXT NOT NULL, member TEXT, content TEXT, date TEXT, size INTEGER, stamp TEXT, "
    "is_listed INTEGER, name_fits INTEGER, UNIQUE (file, member));\n"
    "CREATE INDEX files_by_content ON files (content);\n"
    "CREATE INDEX files_by_size ON files (size);\n"
    "CREATE TABLE teams (demo_id INTEGER, team INTEGER, name TEXT, has_name INTEGER, score INTEGER, "
    "PRIMARY KEY (demo_id, team)) WITHOUT ROWID;\n"
    "CREATE TABLE roster (demo_id INTEGER, number INTEGER, player TEXT, name TEXT, identity TEXT, "
    "aliases TEXT, steam_id INTEGER, team INTEGER, PRIMARY KEY (demo_id, number)) WITHOUT ROWID;\n"
    "CREATE TABLE moments (demo_id INTEGER, kind INTEGER, items BLOB, sides BLOB, texts BLOB, digest TEXT, "
    "PRIMARY KEY (demo_id, kind));\n"
    "CREATE TABLE copies (contents TEXT PRIMARY KEY, originals TEXT);\n";

/* These would be most of the index, and of the time that it takes to make. */
static const char *const LEFT_OUT[] = {"players", "shots", NULL};

GPtrArray *schema_exported_tables(void)
{
    GPtrArray *tables = g_ptr_array_new();
    for (const Table *const *table = ALL_TABLES; *table; table++)
        if (!g_strv_contains(LEFT_OUT, (*table)->name))
            g_ptr_array_add(tables, (gpointer)*table);
    return tables;
}

/* A demo's path is not its own: it may be moved, or have copies. */
bool schema_keeps_column(const Column *column)
{
    return !g_str_equal(column->name, "demo");
}

static char *name_of(const Table *table)
{
    return g_strdelimit(g_strdup(table->name), "-", '_');
}

static void add_table(GString *script, const Table *table)
{
    static const char *const TYPES[] = {[COLUMN_TEXT] = "TEXT",
                                        [COLUMN_INTEGER] = "INTEGER",
                                        [COLUMN_FLAG] = "INTEGER",
                                        [COLUMN_NUMBER] = "REAL"};
    g_autofree char *name = name_of(table);
    g_autoptr(GArray) columns = table_columns(table);
    g_string_append_printf(script, "CREATE TABLE %s (demo_id INTEGER", name);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = &g_array_index(columns, Column, i);
        if (schema_keeps_column(column))
            g_string_append_printf(script, ", \"%s\" %s", column->name, TYPES[column->type]);
    }
    g_string_append_printf(script, ");\nCREATE INDEX %s_by_demo ON %s (demo_id);\n", name, name);
}

char *schema_script(void)
{
    GString *script = g_string_new(OWN_TABLES);
    g_autoptr(GPtrArray) tables = schema_exported_tables();
    for (guint i = 0; i < tables->len; i++)
        add_table(script, tables->pdata[i]);
    /* Moments are stored as they lie in memory, so their shape is part of the schema. */
    g_string_append_printf(script, "/* %zu %d %s */", sizeof(Moment), G_BYTE_ORDER, MOMENT_KINDS);
    return g_string_free(script, false);
}

const char *schema_insertion(const Table *table)
{
    g_autofree char *name = name_of(table);
    g_autoptr(GArray) columns = table_columns(table);
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO %s VALUES (?", name);
    for (guint i = 0; i < columns->len; i++)
        if (schema_keeps_column(&g_array_index(columns, Column, i)))
            g_string_append(sql, ", ?");
    return g_intern_string(g_string_append_c(sql, ')')->str);
}

const char *schema_deletion(const Table *table)
{
    g_autofree char *name = name_of(table);
    g_autofree char *sql = g_strdup_printf("DELETE FROM %s WHERE demo_id = ?", name);
    return g_intern_string(sql);
}
