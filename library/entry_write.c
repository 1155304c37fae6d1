#include "library/entry_private.h"

#include "analysis/moments/identity.h"
#include "analysis/moments/maker.h"
#include "export/player_keys.h"
#include "library/schema.h"

#include <string.h>

/* Rows of one table that wait for the demo's id, which is each one's first value. */
typedef struct {
    const char *insertion;
    GArray *values; /* of SqlValue, row after row */
    guint width;
    Entry *entry;
} PendingRows;

struct Entry {
    GStringChunk *strings;
    GPtrArray *tables; /* of PendingRows * */
    const char *maps, *doubts, *opening;
    double duration;
    int rounds;
    bool has_maps, is_pov;
};

static void pending_free(gpointer data)
{
    PendingRows *rows = data;
    g_array_unref(rows->values);
    g_free(rows);
}

static PendingRows *add_table(Entry *entry, const char *insertion)
{
    PendingRows *rows = g_new(PendingRows, 1);
    *rows = (PendingRows){insertion, g_array_new(false, false, sizeof(SqlValue)), 0, entry};
    g_ptr_array_add(entry->tables, rows);
    return rows;
}

static void add_row(PendingRows *rows, const SqlValue *values, guint count)
{
    g_array_append_vals(rows->values, &(SqlValue){0}, 1);
    g_array_append_vals(rows->values, values, count);
    rows->width = count + 1;
}

#define ADD_ROW(rows, ...) add_row(rows, SQL_VALUES(__VA_ARGS__), G_N_ELEMENTS(SQL_VALUES(__VA_ARGS__)))

/* Valid UTF-8, which whoever queries the index will expect. */
static const char *keep_text(Entry *entry, const char *text)
{
    g_autofree char *valid = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return g_string_chunk_insert_const(entry->strings, valid ? valid : text);
}

static SqlValue keep_bytes(Entry *entry, const void *bytes, size_t size)
{
    return SQL_BYTES(size ? g_string_chunk_insert_len(entry->strings, bytes, (gssize)size) : "", size);
}

static SqlValue value_of(Entry *entry, const Column *column, Cell cell)
{
    if (!cell.known)
        return (SqlValue){0};
    if (column->type == COLUMN_TEXT)
        return SQL_STRING(keep_text(entry, cell.text));
    if (column->type != COLUMN_NUMBER)
        return SQL_INT(cell.number);
    const double scale = pow(10, column->decimals);
    return SQL_NUMBER(rint(cell.number * scale) / scale);
}

static void take_row(void *context, const Column *columns, const Cell *cells, size_t count)
{
    PendingRows *rows = context;
    g_autofree SqlValue *values = g_new(SqlValue, count);
    guint kept = 0;
    for (size_t i = 0; i < count; i++)
        if (schema_keeps_column(&columns[i]))
            values[kept++] = value_of(rows->entry, &columns[i], cells[i]);
    add_row(rows, values, kept);
}

static bool add_exported_tables(Entry *entry, const Replay *replay, const Spans *spans, GError **error)
{
    g_autoptr(GPtrArray) tables = schema_exported_tables();
    const TableSource source = {.replay = replay, .spans = spans};
    for (guint i = 0; i < tables->len; i++) {
        const RowSink sink = {take_row, add_table(entry, schema_insertion(tables->pdata[i]))};
        if (!table_read(tables->pdata[i], &source, sink, error))
            return false;
    }
    return true;
}

static void add_moments(Entry *entry, const Replay *replay, const Spans *spans)
{
    PendingRows *rows = add_table(entry, "INSERT INTO moments VALUES (?, ?, ?, ?, ?, ?)");
    g_autoptr(MomentMaker) maker = moment_maker_new(replay, NULL);
    for (MomentKind kind = 0; kind < MOMENT_KIND_COUNT; kind++) {
        const MomentList list = moments_list(maker, spans, kind);
        g_autoptr(GString) texts = g_string_new(NULL);
        for (guint i = 0; i < moment_maker_texts(maker)->len; i++)
            g_string_append_len(texts, list.texts[i], (gssize)strlen(list.texts[i]) + 1);
        const SqlValue blobs[MOMENT_BLOBS] = {
            keep_bytes(entry, list.moments, list.count * sizeof(Moment)),
            keep_bytes(entry, list.sides, list.sides ? replay->match->round_count * list.player_count : 0),
            keep_bytes(entry, texts->str, texts->len)};
        g_autofree char *digest = entry_digest_moments(blobs, list.player_count);
        ADD_ROW(rows, SQL_INT(kind), blobs[0], blobs[1], blobs[2], SQL_STRING(keep_text(entry, digest)));
    }
}

static void add_line_once(GString *lines, const char *text)
{
    g_autofree char *line = g_strconcat("\n", text, "\n", NULL);
    if (!g_str_has_prefix(lines->str, line + 1) && !strstr(lines->str, line))
        g_string_append(lines, line + 1);
}

static const char *aliases_of(Entry *entry, const Match *match, int player)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t id = 0; id < match->timeline->person_count; id++) {
        const Person *person = &match->timeline->people[id];
        for (size_t i = 0; match->player_of[id] == player && i < person->status_count; i++) {
            const char *name = person->statuses[i].name;
            if (i > 0 && g_str_equal(name, person->statuses[i - 1].name))
                continue;
            g_autofree char *short_name = match_short_name(match, name);
            add_line_once(lines, name);
            add_line_once(lines, short_name);
        }
    }
    return keep_text(entry, lines->str);
}

static void add_people(Entry *entry, const Match *match)
{
    PendingRows *teams = add_table(entry, "INSERT INTO teams VALUES (?, ?, ?, ?, ?)");
    for (int team = 0; match->has_sides && team < TEAM_COUNT; team++)
        ADD_ROW(teams, SQL_INT(team), SQL_STRING(keep_text(entry, match_team_title(match, team))),
                SQL_INT(match->teams[team].name != NULL), SQL_INT(match->teams[team].score));

    PendingRows *roster = add_table(entry, "INSERT INTO roster VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    g_auto(GStrv) keys = player_keys_new(match);
    g_autoptr(GArray) identities = identities_find(match);
    for (int i = 0; i < (int)match->player_count; i++) {
        const Player *player = &match->players[i];
        const PlayerIdentity *identity = &g_array_index(identities, PlayerIdentity, i);
        ADD_ROW(roster, SQL_INT(i), SQL_STRING(keep_text(entry, keys[i])),
                SQL_STRING(keep_text(entry, player->name)),
                SQL_STRING(identity->is_nameless ? NULL : keep_text(entry, identity->name)),
                SQL_STRING(aliases_of(entry, match, i)),
                identity->steam_id ? SQL_INT(identity->steam_id) : (SqlValue){0},
                player->team != NO_TEAM ? SQL_INT(player->team) : (SqlValue){0});
    }
}

static void add_maps(Entry *entry, const Replay *replay, const Spans *spans)
{
    const Timeline *timeline = replay->timeline;
    g_autoptr(GString) maps = g_string_new(NULL);
    entry->has_maps = true;
    for (size_t i = 0; i < timeline->part_count; i++) {
        const Span part = timeline->parts[i].span;
        bool is_selected = false;
        for (size_t n = 0; n < spans->count; n++)
            is_selected |= spans->spans[n].from < part.to && spans->spans[n].to > part.from;
        if (is_selected) {
            add_line_once(maps, timeline->parts[i].map);
            entry->has_maps &= replay->stages[i]->map->bsp != NULL;
        }
    }
    entry->maps = keep_text(entry, maps->str);
}

static void add_summary(Entry *entry, const Match *match)
{
    const Timeline *timeline = match->timeline;
    g_autoptr(GString) doubts = g_string_new(NULL);
    for (char **doubt = match->doubts; *doubt; doubt++)
        add_line_once(doubts, *doubt);
    entry->doubts = keep_text(entry, doubts->str);
    g_autofree char *opening =
        g_strdup_printf("%08x %.3f", timeline->parts[0].map_crc, timeline->parts[0].server_time_start);
    entry->opening = keep_text(entry, opening);
    entry->duration = timeline->duration;
    entry->is_pov = timeline->kind == DEMO_POV;
    for (size_t i = 0; i < match->round_count; i++)
        entry->rounds += match->rounds[i].kind == ROUND_LIVE;
}

Entry *entry_new(const Replay *replay, GError **error)
{
    g_autoptr(Spans) spans = spans_select(replay->match, &(SpanOptions){0}, error);
    if (!spans)
        return NULL;
    g_autoptr(Entry) entry = g_new0(Entry, 1);
    entry->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    entry->tables = g_ptr_array_new_with_free_func(pending_free);
    add_summary(entry, replay->match);
    add_maps(entry, replay, spans);
    add_people(entry, replay->match);
    add_moments(entry, replay, spans);
    return add_exported_tables(entry, replay, spans, error) ? g_steal_pointer(&entry) : NULL;
}

void entry_free(Entry *entry)
{
    if (!entry)
        return;
    g_string_chunk_free(entry->strings);
    g_ptr_array_unref(entry->tables);
    g_free(entry);
}

void entry_delete(Store *store, int64_t id)
{
    static const char *const OWN[] = {"DELETE FROM demos WHERE id = ?", "DELETE FROM teams WHERE demo_id = ?",
                                      "DELETE FROM roster WHERE demo_id = ?",
                                      "DELETE FROM moments WHERE demo_id = ?"};
    for (size_t i = 0; i < G_N_ELEMENTS(OWN); i++)
        store_run(store, OWN[i], SQL_VALUES(SQL_INT(id)));
    g_autoptr(GPtrArray) tables = schema_exported_tables();
    for (guint i = 0; i < tables->len; i++)
        store_run(store, schema_deletion(tables->pdata[i]), SQL_VALUES(SQL_INT(id)));
}

/* SQL's NULL if the index lacks it. */
static SqlValue id_of(Store *store, const char *content)
{
    sqlite3_stmt *query =
        store_query(store, "SELECT id FROM demos WHERE content = ?", SQL_VALUES(SQL_STRING(content)));
    const SqlValue id = store_next(store, query) ? SQL_INT(sqlite3_column_int64(query, 0)) : (SqlValue){0};
    sqlite3_reset(query);
    return id;
}

/* A demo keeps its id when it is read again, as another run may be about to search it. */
void entry_write(const Entry *entry, Store *store, const char *content, const char *options,
                 EntryGameFiles game_files)
{
    SqlValue id = id_of(store, content);
    if (id.type != SQL_NULL)
        entry_delete(store, id.integer);
    store_run(store, "INSERT INTO demos VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              SQL_VALUES(id, SQL_STRING(content), SQL_STRING(entry->maps), SQL_STRING(entry->doubts),
                         SQL_NUMBER(entry->duration), SQL_INT(entry->rounds), SQL_INT(entry->has_maps),
                         SQL_INT(entry->is_pov), SQL_STRING(entry->opening), SQL_STRING(options),
                         SQL_STRING(game_files.lookups), SQL_STRING(game_files.stamp)));
    id = id_of(store, content);
    for (guint table = 0; table < entry->tables->len; table++) {
        const PendingRows *rows = entry->tables->pdata[table];
        for (guint first = 0; first < rows->values->len; first += rows->width) {
            SqlValue *values = &g_array_index(rows->values, SqlValue, first);
            values[0] = id;
            store_run(store, rows->insertion, values);
        }
    }
}
