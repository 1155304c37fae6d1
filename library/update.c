#include "library/library_private.h"

#include "base/error.h"
#include "base/job.h"
#include "base/pool.h"
#include "demo/identity.h"
#include "library/entry.h"
#include "library/sources.h"

/* The first pass reads the new demos. Only then is it known which files are copies of each other. The second
 * reads a demo again if its first copy finds other game files than the copy that was read. */
enum { READING_PASSES = 2 };

typedef struct {
    Library *library;
    GPtrArray *stale;     /* of DemoSource *: to be read */
    GHashTable *reported; /* contents */
    int64_t done;
} Update;

static char *options_digest(const Library *library, const char *live)
{
    return g_strconcat(library->options_digest, " ", live, NULL);
}

/* The demo from the index; NULL if it is not there, or was read with other options. With `must_be_fresh` also
 * NULL if its game files have changed. */
static LibraryDemo *recall(Library *library, const DemoSource *source, bool must_be_fresh)
{
    EntryGameFiles indexed;
    LibraryDemo *demo =
        source->content ? entry_read_demo(library->store, source->content, library->strings, &indexed) : NULL;
    if (!demo)
        return NULL;
    demo->path = g_string_chunk_insert(library->strings, source->path);
    demo->date = g_string_chunk_insert(library->strings, source->date);
    demo->surroundings = source->file->surroundings;
    g_autofree char *live = library_live_rounds(library, source->content);
    g_autofree char *options = options_digest(library, live);
    const char *stamp = game_files_stamp(library->game_files, source->file, indexed.lookups);
    if (!g_str_equal(demo->options, options) || (must_be_fresh && !g_str_equal(indexed.stamp, stamp)))
        g_clear_pointer(&demo, entry_free_demo);
    return demo;
}

static void report(Update *update, const LibraryDemo *demo)
{
    const LibraryOptions *options = &update->library->options;
    if (options->on_demo && g_hash_table_add(update->reported, g_strdup(demo->content)))
        options->on_demo(demo, options->context);
}

static bool sort_fresh_from_stale(Update *update, const GPtrArray *sources, bool is_last, GError **error)
{
    Library *library = update->library;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_set_size(library->matches, 0);
    g_ptr_array_set_size(update->stale, 0);
    g_string_chunk_clear(library->strings);
    store_begin(library->store, false);
    for (guint i = 0; i < sources->len; i++) {
        DemoSource *source = sources->pdata[i];
        if (source->has_failed || (source->content && !g_hash_table_add(seen, source->content)))
            continue;
        LibraryDemo *demo = recall(library, source, !is_last);
        g_ptr_array_add(demo ? library->matches : update->stale, demo ? (gpointer)demo : source);
        if (demo)
            report(update, demo);
    }
    return store_end(library->store, error);
}

/* What reading one demo gives. */
typedef struct {
    Entry *entry;
    char *live, *lookups;
} Reading;

static void reading_clear(Reading *reading)
{
    entry_free(reading->entry);
    g_free(reading->live);
    g_free(reading->lookups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Writes what was read, if anything was. `is_done` says whether the index is now up to date with the demo. */
static bool record(Update *update, const DemoSource *source, const Reading *reading, bool *is_done,
                   GError **error)
{
    Library *library = update->library;
    pthread_mutex_lock(&library->lock);
    store_begin(library->store, true);
    if (reading->entry) {
        g_autofree char *options = options_digest(library, reading->live);
        const char *stamp = game_files_stamp(library->game_files, source->file, reading->lookups);
        entry_write(reading->entry, library->store, source->content, options,
                    (EntryGameFiles){reading->lookups, stamp});
        g_hash_table_remove(update->reported, source->content);
    }
    source_remember_content(library->store, source);
    LibraryDemo *demo = recall(library, source, true);
    const bool recorded = store_end(library->store, error);
    if (recorded && demo)
        report(update, demo);
    pthread_mutex_unlock(&library->lock);
    *is_done = demo != NULL;
    entry_free_demo(demo);
    return recorded;
}

/* Which rounds count is asked by content, which is known only once the demo has been read. */
static bool judge_again(Replay *replay, MatchOptions options, GError **error)
{
    if (!match_options_check(&options, replay->timeline, error))
        return false;
    match_free(replay->match);
    replay->match = match_new(replay->timeline, &options);
    return true;
}

static bool read_demo(Library *library, DemoSource *source, Reading *reading, GError **error)
{
    g_autoptr(Digest) digest = digest_new();
    g_autoptr(GPtrArray) lookups = g_ptr_array_new_with_free_func(g_free);
    ReplayOptions options = library->options.replay;
    options.digest = digest;
    options.lookups = lookups;
    options.match.live = NULL;
    Replay *replay =
        stage_cache_open_replay(library->stages, source->path, source->file->surroundings, &options, error);
    if (!replay)
        return false;
    g_free(source->content);
    source->content = digest_finish(digest);
    reading->lookups = game_files_that_matter(lookups);
    options.match.live = reading->live = library_ask_live_rounds(library, source->content);
    if (!reading->live || judge_again(replay, options.match, error))
        reading->entry = entry_new(replay, error);
    if (reading->entry && library->options.scouting)
        scouting_note_demo(library->options.scouting, library, replay, source->content);
    stage_cache_close_replay(library->stages, replay);
    if (!reading->entry)
        g_prefix_error(error, "%s: ", source->path);
    return reading->entry != NULL;
}

static void count_done(Update *update, DemoSource *source, const GError *failure)
{
    pthread_mutex_lock(&update->library->lock);
    source->has_failed = failure != NULL;
    if (failure)
        library_walk_pass_over(&update->library->walk, failure->message);
    job_report_progress(++update->done, update->stale->len);
    pthread_mutex_unlock(&update->library->lock);
}

static bool refresh(size_t index, void *data, GError **error)
{
    Update *update = data;
    DemoSource *source = update->stale->pdata[index];
    g_auto(Reading) reading = {0};
    bool is_done = false;
    if (!source->content && source->may_be_known && (source->content = demo_digest(source->path)) &&
        (cancelled(error) || !record(update, source, &reading, &is_done, error)))
        return false;
    g_autoptr(GError) failure = NULL;
    const bool was_read = !is_done && read_demo(update->library, source, &reading, &failure);
    if (cancelled(error) || (was_read && !record(update, source, &reading, &is_done, error)))
        return false;
    count_done(update, source, failure);
    return true;
}

bool library_fail_overtaken(GError **error)
{
    return fail(error, FAULT_INPUT,
                "Another run of demradar is reading the same demos with other options. Try again when it has "
                "finished.");
}

static bool read_until_fresh(Update *update, const GPtrArray *sources, GError **error)
{
    for (int pass = 0; sort_fresh_from_stale(update, sources, pass == READING_PASSES, error); pass++) {
        if (update->stale->len == 0)
            return true;
        if (pass == READING_PASSES)
            return library_fail_overtaken(error);
        update->done = 0;
        if (!pool_for_each(update->stale->len, refresh, update, error))
            return false;
    }
    return false;
}

bool library_update(Library *library, GError **error)
{
    g_autoptr(GPtrArray) sources = sources_list(library->store, &library->walk, error);
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return sources && read_until_fresh(&(Update){library, stale, reported, 0}, sources, error) &&
           sources_forget_missing(library->store, &library->walk, error);
}
