#include "library/stage_shelf.h"

#include <pthread.h>

/* Each takes memory, and a league's pool has no more. */
enum { SHELVED_MAX = 8 };

typedef struct {
    char *key;
    Stage *stage;
    GPtrArray *lookups; /* that loading it made */
} Shelved;

struct StageShelf {
    pthread_mutex_t lock;
    Shelved items[SHELVED_MAX]; /* only ever added to */
    size_t count;
};

StageShelf *stage_shelf_new(void)
{
    StageShelf *shelf = g_new0(StageShelf, 1);
    pthread_mutex_init(&shelf->lock, NULL);
    return shelf;
}

void stage_shelf_free(StageShelf *shelf)
{
    for (Shelved *item = shelf->items; item < shelf->items + shelf->count; item++) {
        g_free(item->key);
        stage_free(item->stage);
        g_ptr_array_unref(item->lookups);
    }
    pthread_mutex_destroy(&shelf->lock);
    g_free(shelf);
}

/* By key or by stage. Hold the lock. */
static const Shelved *find(const StageShelf *shelf, const char *key, const Stage *stage)
{
    for (const Shelved *item = shelf->items; item < shelf->items + shelf->count; item++)
        if (item->stage == stage || g_strcmp0(item->key, key) == 0)
            return item;
    return NULL;
}

static gpointer copy_lookup(gconstpointer lookup, G_GNUC_UNUSED gpointer data)
{
    return g_strdup(lookup);
}

static Stage *stage_for(StageShelf *shelf, const LibraryFile *file, const Timeline *timeline,
                        const ReplayOptions *options)
{
    const Part *part = &timeline->parts[0];
    g_autofree char *key =
        g_strdup_printf("%s\n%s\n%s\n%x", file->surroundings, part->game, part->map, part->map_crc);
    pthread_mutex_lock(&shelf->lock);
    const Shelved *known = find(shelf, key, NULL);
    pthread_mutex_unlock(&shelf->lock);
    if (known) {
        g_ptr_array_extend(options->lookups, known->lookups, copy_lookup, NULL);
        return known->stage;
    }
    Stage *stage = replay_load_stage(timeline, 0, options);
    /* Whether another version of the map will do depends on where this demo's players walk. */
    const bool fits_all = stage->map->bsp && !stage->map->other_version;
    pthread_mutex_lock(&shelf->lock);
    if (fits_all && shelf->count < SHELVED_MAX && !find(shelf, key, NULL))
        shelf->items[shelf->count++] =
            (Shelved){g_steal_pointer(&key), stage, g_ptr_array_copy(options->lookups, copy_lookup, NULL)};
    pthread_mutex_unlock(&shelf->lock);
    return stage;
}

Replay *stage_shelf_open_replay(StageShelf *shelf, const LibraryFile *file, const char *path,
                                const ReplayOptions *options, GError **error)
{
    const char *const paths[] = {path, NULL};
    ReplayOptions reading = *options;
    reading.without_maps = true;
    Replay *replay = replay_open(paths, &reading, error);
    if (replay && replay->timeline->part_count > 1) {
        /* This is rare, and replay_open knows which parts share a map. */
        replay_free(replay);
        reading.without_maps = false;
        reading.digest = NULL;
        return replay_open(paths, &reading, error);
    }
    if (replay) {
        replay->stages = g_new(Stage *, 1);
        replay->stages[0] = stage_for(shelf, file, replay->timeline, options);
    }
    return replay;
}

void stage_shelf_close_replay(StageShelf *shelf, Replay *replay)
{
    pthread_mutex_lock(&shelf->lock);
    if (find(shelf, NULL, replay->stages[0]))
        replay->stages[0] = NULL;
    pthread_mutex_unlock(&shelf->lock);
    replay_free(replay);
}
