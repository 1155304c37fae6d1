#include "render/review/ground.h"

#include "analysis/layers/plan.h"
#include "demo/timeline.h"
#include "render/review/series.h"

#define WALL_FIELDS "ax ay bx by low high"
#define SPOT_FIELDS "x z east north west south y layer"

static json_t *pack_walls(const Layers *layers)
{
    g_autoptr(GArray) walls = plan_walls(layers);
    Series series = {0};
    for (guint i = 0; i < walls->len; i++) {
        const Wall *wall = &g_array_index(walls, Wall, i);
        const int32_t fields[SERIES_MOST_FIELDS] = {series_round(wall->a.x), series_round(wall->a.y),
                                                    series_round(wall->b.x), series_round(wall->b.y),
                                                    series_round(wall->low), series_round(wall->high)};
        series_set(&series, i, fields);
    }
    return series_finish(&series, walls->len);
}

static json_t *pack_spots(const GArray *spots)
{
    Series series = {0};
    for (guint i = 0; i < spots->len; i++) {
        const WalkSpot *spot = &g_array_index(spots, WalkSpot, i);
        const int32_t fields[SERIES_MOST_FIELDS] = {series_round(spot->feet.x), series_round(spot->feet.z),
                                                    spot->links[WAY_EAST],      spot->links[WAY_NORTH],
                                                    spot->links[WAY_WEST],      spot->links[WAY_SOUTH],
                                                    series_round(spot->feet.y), spot->layer};
        series_set(&series, i, fields);
    }
    return series_finish(&series, spots->len);
}

json_t *ground_describe(const Stage *stage)
{
    if (!stage->layers)
        return json_null();
    float spacing = 0;
    g_autoptr(GArray) spots = plan_walk_spots(stage->layers, &spacing);
    const Pose standing = {0};
    return json_pack("{s:f, s:f, s:s, s:o, s:s, s:o}", "cell", spacing, "eyes",
                     pose_eyes(&standing).z - pose_feet(&standing).z, "wallFields", WALL_FIELDS, "walls",
                     pack_walls(stage->layers), "spotFields", SPOT_FIELDS, "spots", pack_spots(spots));
}
