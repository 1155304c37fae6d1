#include "analysis/scouting/stage_store.h"

#include <pthread.h>

/* Its own lock lets two maps be worked out at once. */
typedef struct {
    pthread_mutex_t lock;
    Stage *stage;
} Slot;

struct StageStore {
    const ReplayOptions *options;
    pthread_mutex_t lock;
    GHashTable *slots; /* by name and CRC */
};

static void slot_free(gpointer data)
{
    Slot *slot = data;
    pthread_mutex_destroy(&slot->lock);
    stage_free(slot->stage);
    g_free(slot);
}

StageStore *stage_store_new(const ReplayOptions *options)
{
    StageStore *store = g_new0(StageStore, 1);
    store->options = options;
    store->slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, slot_free);
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

void stage_store_free(StageStore *store)
{
    g_hash_table_unref(store->slots);
    pthread_mutex_destroy(&store->lock);
    g_free(store);
}

static Slot *slot_for(StageStore *store, const Part *part)
{
    g_autofree char *name = g_ascii_strdown(part->map, -1);
    g_autofree char *key = g_strdup_printf("%08x %s", part->map_crc, name);
    pthread_mutex_lock(&store->lock);
    Slot *slot = g_hash_table_lookup(store->slots, key);
    if (!slot) {
        slot = g_new0(Slot, 1);
        pthread_mutex_init(&slot->lock, NULL);
        g_hash_table_insert(store->slots, g_steal_pointer(&key), slot);
    }
    pthread_mutex_unlock(&store->lock);
    return slot;
}

Stage *stage_store_get(StageStore *store, const Timeline *timeline, int part)
{
    Slot *slot = slot_for(store, &timeline->parts[part]);
    pthread_mutex_lock(&slot->lock);
    if (!slot->stage)
        slot->stage = replay_load_stage(timeline, part, store->options);
    Stage *stage = slot->stage;
    pthread_mutex_unlock(&slot->lock);
    return stage;
}
