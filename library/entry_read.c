#include "library/entry_private.h"

#include <string.h>

char *entry_digest_moments(const SqlValue blobs[MOMENT_BLOBS], size_t player_count)
{
    g_autoptr(Digest) digest = digest_new();
    const uint64_t sizes[] = {player_count, blobs[BLOB_ITEMS].size, blobs[BLOB_SIDES].size};
    digest_add(digest, sizes, sizeof sizes);
    for (int i = 0; i < MOMENT_BLOBS; i++)
        if (blobs[i].size)
            digest_add(digest, blobs[i].bytes, blobs[i].size);
    return digest_finish(digest);
}

/* Takes the columns of a row one after another. */
typedef struct {
    sqlite3_stmt *query;
    GStringChunk *strings;
    int next;
} Cursor;

static const char *take_text(Cursor *cursor)
{
    const char *text = store_text(cursor->query, cursor->next++);
    return text && *text ? g_string_chunk_insert(cursor->strings, text) : "";
}

static int64_t take_integer(Cursor *cursor)
{
    return sqlite3_column_int64(cursor->query, cursor->next++);
}

static void read_teams(Store *store, GStringChunk *strings, LibraryDemo *demo)
{
    sqlite3_stmt *query =
        store_query(store, "SELECT name, has_name, score FROM teams WHERE demo_id = ? ORDER BY team",
                    SQL_VALUES(SQL_INT(demo->id)));
    for (LibraryTeam *team = demo->teams; team < demo->teams + TEAM_COUNT && store_next(store, query);
         team++) {
        Cursor cursor = {query, strings, 0};
        team->name = take_text(&cursor);
        team->has_name = take_integer(&cursor);
        team->score = (int)take_integer(&cursor);
    }
}

static void read_players(Store *store, GStringChunk *strings, LibraryDemo *demo)
{
    sqlite3_stmt *query = store_query(store,
                                      "SELECT player, name, identity, aliases, steam_id, ifnull(team, -1) "
                                      "FROM roster WHERE demo_id = ? ORDER BY number",
                                      SQL_VALUES(SQL_INT(demo->id)));
    GArray *players = g_array_new(false, false, sizeof(LibraryPlayer));
    while (store_next(store, query)) {
        Cursor cursor = {query, strings, 0};
        LibraryPlayer player = {.key = take_text(&cursor)};
        player.name = take_text(&cursor);
        const char *identity = take_text(&cursor);
        player.identity = *identity ? identity : NULL;
        player.aliases = take_text(&cursor);
        player.steam_id = (uint64_t)take_integer(&cursor);
        player.team = (int)take_integer(&cursor);
        g_array_append_val(players, player);
    }
    demo->player_count = players->len;
    demo->players = (LibraryPlayer *)(void *)g_array_free(players, false);
}

LibraryDemo *entry_read_demo(Store *store, const char *content, GStringChunk *strings,
                             EntryGameFiles *game_files)
{
    sqlite3_stmt *query = store_query(store,
                                      "SELECT duration, id, content, maps, doubts, rounds, has_maps, is_pov, "
                                      "opening, options, lookups, game_files FROM demos WHERE content = ?",
                                      SQL_VALUES(SQL_STRING(content)));
    if (!store_next(store, query))
        return NULL;
    LibraryDemo *demo = g_new0(LibraryDemo, 1);
    demo->duration = sqlite3_column_double(query, 0);
    Cursor cursor = {query, strings, 1};
    demo->id = take_integer(&cursor);
    demo->content = take_text(&cursor);
    demo->maps = take_text(&cursor);
    demo->doubts = take_text(&cursor);
    demo->rounds = (int)take_integer(&cursor);
    demo->has_maps = take_integer(&cursor);
    demo->is_pov = take_integer(&cursor);
    demo->opening = take_text(&cursor);
    demo->options = take_text(&cursor);
    game_files->lookups = take_text(&cursor);
    game_files->stamp = take_text(&cursor);
    demo->teams[0].club = demo->teams[1].club = NO_CLUB;
    read_teams(store, strings, demo);
    read_players(store, strings, demo);
    return demo;
}

bool entry_is_replaced(Store *store, const LibraryDemo *demo)
{
    return store_next(store, store_query(store, "SELECT 1 FROM demos WHERE id = ? AND options != ?",
                                         SQL_VALUES(SQL_INT(demo->id), SQL_STRING(demo->options))));
}

void entry_free_demo(gpointer demo)
{
    if (demo)
        g_free(((LibraryDemo *)demo)->players);
    g_free(demo);
}

static void split_texts(SqlValue blob, GPtrArray *texts)
{
    g_ptr_array_set_size(texts, 0);
    for (const char *text = blob.bytes; text < (const char *)blob.bytes + blob.size; text += strlen(text) + 1)
        g_ptr_array_add(texts, (gpointer)text);
}

bool entry_read_moments(Store *store, const LibraryDemo *demo, MomentKind kind, GByteArray *items,
                        GPtrArray *texts, MomentList *list)
{
    sqlite3_stmt *query =
        store_query(store, "SELECT items, sides, texts, digest FROM moments WHERE demo_id = ? AND kind = ?",
                    SQL_VALUES(SQL_INT(demo->id), SQL_INT(kind)));
    if (!store_next(store, query))
        return false;
    SqlValue blobs[MOMENT_BLOBS];
    for (int i = 0; i < MOMENT_BLOBS; i++) {
        const void *bytes = sqlite3_column_blob(query, i);
        blobs[i] = SQL_BYTES(bytes, (size_t)sqlite3_column_bytes(query, i));
    }
    g_autofree char *digest = entry_digest_moments(blobs, demo->player_count);
    if (g_strcmp0(digest, store_text(query, MOMENT_BLOBS)) != 0)
        return false;
    /* SQLite's copy need not be aligned. */
    g_byte_array_append(g_byte_array_set_size(items, 0), blobs[BLOB_ITEMS].bytes,
                        (guint)blobs[BLOB_ITEMS].size);
    split_texts(blobs[BLOB_TEXTS], texts);
    *list = (MomentList){.moments = (const Moment *)(const void *)items->data,
                         .count = items->len / sizeof(Moment),
                         .texts = (const char *const *)texts->pdata,
                         .sides = blobs[BLOB_SIDES].bytes,
                         .player_count = demo->player_count};
    return true;
}
