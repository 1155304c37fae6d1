#include "library/stage_cache.h"

#include "analysis/stage/fit.h"

#include <pthread.h>

/* Each map takes memory, and a league's pool has no more. Beyond these, the one that has been unused
 * for the longest time is freed. */
enum { CACHED_MAX = 8 };

typedef struct {
    char *key; /* all that decides which files are found; NULL if it is not to be lent again */
    Stage *stage;
    GPtrArray *lookups; /* that loading it made */
    int users;          /* parts of open replays, and one more each time that it was kept */
} CachedStage;

struct StageCache {
    pthread_mutex_t lock;
    GPtrArray *items; /* of CachedStage *, the most recently used last */
};

static void cached_stage_free(CachedStage *item)
{
    g_free(item->key);
    stage_free(item->stage);
    g_clear_pointer(&item->lookups, g_ptr_array_unref);
    g_free(item);
}

StageCache *stage_cache_new(void)
{
    StageCache *cache = g_new(StageCache, 1);
    pthread_mutex_init(&cache->lock, NULL);
    cache->items = g_ptr_array_new_with_free_func((GDestroyNotify)cached_stage_free);
    return cache;
}

void stage_cache_free(StageCache *cache)
{
    g_ptr_array_unref(cache->items);
    pthread_mutex_destroy(&cache->lock);
    g_free(cache);
}

/* Whether another version of a map will do depends on where the players of each demo walk. */
static bool suits_demo(const Stage *stage, const Timeline *timeline)
{
    const Map *map = stage->map;
    return !map->other_version || (map->bsp && fit_to_floors(map->bsp, timeline, 0));
}

/* Takes one that suits the demo or, if `loaded` is given, that is the same as it. Hold the lock. */
static CachedStage *borrow(const StageCache *cache, const char *key, const Timeline *timeline,
                           const Stage *loaded)
{
    for (guint i = 0; i < cache->items->len; i++) {
        CachedStage *item = cache->items->pdata[i];
        if (g_strcmp0(item->key, key) == 0 && (loaded ? map_has_same_files(item->stage->map, loaded->map)
                                                      : suits_demo(item->stage, timeline))) {
            item->users++;
            return item;
        }
    }
    return NULL;
}

/* The lock is not held while it loads, so another thread may have added the same map by then. */
static const CachedStage *load(StageCache *cache, const char *key, const Timeline *timeline,
                               ReplayOptions options)
{
    CachedStage *loaded = g_new(CachedStage, 1);
    options.lookups = g_ptr_array_new_with_free_func(g_free);
    *loaded = (CachedStage){g_strdup(key), replay_load_stage(timeline, 0, &options), options.lookups, 1};
    pthread_mutex_lock(&cache->lock);
    const CachedStage *twin = borrow(cache, key, timeline, loaded->stage);
    if (!twin)
        g_ptr_array_add(cache->items, loaded);
    pthread_mutex_unlock(&cache->lock);
    if (twin)
        cached_stage_free(loaded);
    return twin ? twin : loaded;
}

static Stage *lend_stage(StageCache *cache, const char *surroundings, const Timeline *timeline,
                         const ReplayOptions *options)
{
    const Part *part = &timeline->parts[0];
    g_autofree char *key =
        g_strdup_printf("%s\n%s\n%s\n%x", surroundings, part->game, part->map, part->map_crc);
    pthread_mutex_lock(&cache->lock);
    const CachedStage *item = borrow(cache, key, timeline, NULL);
    pthread_mutex_unlock(&cache->lock);
    if (!item)
        item = load(cache, key, timeline, *options);
    for (guint i = 0; options->lookups && i < item->lookups->len; i++)
        g_ptr_array_add(options->lookups, g_strdup(item->lookups->pdata[i]));
    return item->stage;
}

/* Adds it if it is new. Hold the lock. */
static CachedStage *item_of(StageCache *cache, Stage *stage)
{
    for (guint i = 0; i < cache->items->len; i++)
        if (((CachedStage *)cache->items->pdata[i])->stage == stage)
            return cache->items->pdata[i];
    CachedStage *item = g_new0(CachedStage, 1);
    item->stage = stage;
    g_ptr_array_add(cache->items, item);
    return item;
}

void stage_cache_keep_maps(StageCache *cache, const Replay *replay)
{
    pthread_mutex_lock(&cache->lock);
    for (size_t part = 0; part < replay->timeline->part_count; part++)
        item_of(cache, replay->stages[part])->users++;
    pthread_mutex_unlock(&cache->lock);
}

/* A demo that changes its map is rare. It is read again by replay_open, which knows which parts share a map.
 */
static Replay *open_with_own_maps(StageCache *cache, const char *const *paths, ReplayOptions options,
                                  GError **error)
{
    options.without_maps = false;
    options.digest = NULL;
    Replay *replay = replay_open(paths, &options, error);
    if (replay)
        stage_cache_keep_maps(cache, replay);
    return replay;
}

Replay *stage_cache_open_replay(StageCache *cache, const char *path, const char *surroundings,
                                const ReplayOptions *options, GError **error)
{
    const char *const paths[] = {path, NULL};
    ReplayOptions reading = *options;
    reading.without_maps = true;
    Replay *replay = replay_open(paths, &reading, error);
    if (!replay)
        return NULL;
    if (replay->timeline->part_count > 1) {
        replay_free(replay);
        return open_with_own_maps(cache, paths, *options, error);
    }
    replay->stages = g_new(Stage *, 1);
    replay->stages[0] = lend_stage(cache, surroundings, replay->timeline, options);
    return replay;
}

/* Hold the lock. */
static void give_back(StageCache *cache, Stage *stage)
{
    guint index = 0;
    g_ptr_array_find(cache->items, item_of(cache, stage), &index);
    CachedStage *item = g_ptr_array_steal_index(cache->items, index);
    /* A map without its BSP is quick to load, and must not push a real one out. */
    const bool is_worth_keeping = item->key && stage->map->bsp;
    if (--item->users > 0 || is_worth_keeping)
        g_ptr_array_add(cache->items, item);
    else
        cached_stage_free(item);
}

static void free_least_recent(StageCache *cache)
{
    for (guint i = 0; i < cache->items->len && cache->items->len > CACHED_MAX;)
        if (((const CachedStage *)cache->items->pdata[i])->users == 0)
            g_ptr_array_remove_index(cache->items, i);
        else
            i++;
}

void stage_cache_close_replay(StageCache *cache, Replay *replay)
{
    pthread_mutex_lock(&cache->lock);
    for (size_t part = 0; part < replay->timeline->part_count; part++)
        give_back(cache, g_steal_pointer(&replay->stages[part]));
    free_least_recent(cache);
    pthread_mutex_unlock(&cache->lock);
    replay_free(replay);
}
