#include "library/library_private.h"

#include "base/error.h"
#include "base/job.h"
#include "library/entry.h"
#include "library/schema.h"
#include "map/folders.h"

#include <string.h>

static void add_option(Digest *digest, const char *text)
{
    digest_add_text(digest, text ? text : "");
}

static char *digest_options(const ReplayOptions *options)
{
    const MatchOptions *match = &options->match;
    const double numbers[] = {match->has_start_score, match->start_score[0], match->start_score[1],
                              match->fuse_seconds, options->economy.overtime_money};
    g_autofree char *corrections =
        options->corrections_path ? digest_of_file(options->corrections_path) : NULL;
    g_autoptr(Digest) digest = digest_new();
    digest_add(digest, numbers, sizeof numbers);
    add_option(digest, corrections);
    add_option(digest, options->name_encoding);
    add_option(digest, match->team_names[0]);
    add_option(digest, match->team_names[1]);
    return digest_finish(digest);
}

char *library_live_rounds(const Library *library, const char *content)
{
    const LibraryOptions *options = &library->options;
    char *live = options->live_rounds ? options->live_rounds(content, options->context) : NULL;
    return live ? live : g_strdup(options->replay.match.live);
}

char *library_ask_live_rounds(Library *library, const char *content)
{
    pthread_mutex_lock(&library->lock);
    char *live = library_live_rounds(library, content);
    pthread_mutex_unlock(&library->lock);
    return live;
}

bool library_fill(Library *library, GError **error)
{
    g_autofree char *schema = schema_script();
    store_require_schema(library->store, schema, library->options.release);
    if (!library_update(library, error) || !library_drop_partial_copies(library, error))
        return false;
    library_identify(library);
    return true;
}

bool library_recover(Library *library, GError **error)
{
    if (!store_recover(library->store, error))
        return false;
    job_report_message(MESSAGE_NOTE, "The index was damaged. The demos are read again to make a new one.");
    return library_fill(library, error);
}

Library *library_open(const char *const *paths, const LibraryOptions *options, GError **error)
{
    if (!folders_check(options->replay.game_folders, error))
        return NULL;
    Store *store =
        options->is_temporary ? store_open_temporary(error) : store_open(options->index_path, error);
    if (!store)
        return NULL;
    g_autoptr(Library) library = g_new(Library, 1);
    *library = (Library){.options = *options,
                         .options_digest = digest_options(&options->replay),
                         .walk = library_walk(paths),
                         .store = store,
                         .game_files = game_file_stamps_new(options->replay.game_folders),
                         .stages = stage_cache_new(),
                         .matches = g_ptr_array_new_with_free_func(entry_free_demo),
                         .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
                         .human_names = g_ptr_array_new(),
                         .club_names = g_ptr_array_new()};
    pthread_mutex_init(&library->lock, NULL);
    return library_fill(library, error) || library_recover(library, error) ? g_steal_pointer(&library) : NULL;
}

void library_free(Library *library)
{
    if (!library)
        return;
    g_free(library->options_digest);
    library_walk_clear(&library->walk);
    pthread_mutex_destroy(&library->lock);
    store_free(library->store);
    game_file_stamps_free(library->game_files);
    stage_cache_free(library->stages);
    g_ptr_array_unref(library->matches);
    g_string_chunk_free(library->strings);
    g_ptr_array_unref(library->human_names);
    g_ptr_array_unref(library->club_names);
    g_free(library);
}

const GPtrArray *library_matches(const Library *library)
{
    return library->matches;
}

guint library_unread(const Library *library)
{
    return library->walk.unread;
}

bool library_demo_is_on(const LibraryDemo *demo, const char *map)
{
    for (const char *line = demo->maps, *end; (end = strchr(line, '\n')); line = end + 1)
        if ((size_t)(end - line) == strlen(map) && g_ascii_strncasecmp(line, map, strlen(map)) == 0)
            return true;
    return false;
}

static bool is_as_indexed(const Replay *replay, const LibraryDemo *demo, GError **error)
{
    return replay->match->player_count == demo->player_count ||
           fail(error, FAULT_INPUT, "%s changed while it was being used. Try again.", demo->path);
}

Replay *library_open_replay(Library *library, const LibraryDemo *demo, GError **error)
{
    g_autofree char *live = library_ask_live_rounds(library, demo->content);
    ReplayOptions options = library->options.replay;
    options.match.live = live;
    options.without_maps = true;
    g_autoptr(Replay) replay = replay_open((const char *const[]){demo->path, NULL}, &options, error);
    return replay && is_as_indexed(replay, demo, error) ? g_steal_pointer(&replay) : NULL;
}

Replay *library_open_replay_with_maps(Library *library, const LibraryDemo *demo, GError **error)
{
    g_autofree char *live = library_ask_live_rounds(library, demo->content);
    ReplayOptions options = library->options.replay;
    options.match.live = live;
    Replay *replay =
        stage_cache_open_replay(library->stages, demo->path, demo->surroundings, &options, error);
    if (!replay || is_as_indexed(replay, demo, error))
        return replay;
    stage_cache_close_replay(library->stages, replay);
    return NULL;
}
