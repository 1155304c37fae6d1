#include "analysis/scouting/shared_stage.h"

#include "map/bsp.h"

static bool has_same_name(const Stage *a, const Stage *b)
{
    return g_ascii_strcasecmp(a->map->name, b->map->name) == 0;
}

/* The most that any demo of this version found. */
static const Stage *best_of_version(const GArray *matches, const Stage *own, uint32_t map_crc)
{
    const Stage *best = own;
    for (guint i = 0; i < matches->len; i++) {
        const ScoutedMatch *match = &g_array_index(matches, ScoutedMatch, i);
        if (has_same_name(match->stage, own) && match->map_crc == map_crc &&
            map_is_better(match->stage->map, best->map))
            best = match->stage;
    }
    return best;
}

static const Stage *first_with_same_bsp(const GArray *matches, const Stage *stage)
{
    const Bsp *bsp = stage->map->bsp;
    for (guint i = 0; bsp && i < matches->len; i++) {
        const Stage *other = g_array_index(matches, ScoutedMatch, i).stage;
        if (has_same_name(other, stage) && other->map->bsp && other->map->bsp->crc == bsp->crc)
            return other;
    }
    return stage;
}

const Stage *shared_stage(const GArray *matches, const Stage *own, uint32_t map_crc)
{
    return first_with_same_bsp(matches, best_of_version(matches, own, map_crc));
}

bool notes_fit_shared_stages(const GArray *matches, const DemoNotes *notes)
{
    const GArray *own = demo_notes_matches(notes);
    for (guint i = 0; i < own->len; i++) {
        const ScoutedMatch *match = &g_array_index(own, ScoutedMatch, i);
        if (!map_has_same_files(match->stage->map, shared_stage(matches, match->stage, match->map_crc)->map))
            return false;
    }
    return true;
}
