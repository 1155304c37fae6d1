#include "analysis/layers/plan.h"
#include "analysis/replay.h"
#include "map/trace.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

#define EYES_UNITS 53.0F

static Replay *open_sample(void)
{
    Replay *replay = replay_open((const char *const[]){sample_demo(), NULL}, &(ReplayOptions){0}, NULL);
    cr_assert(replay && replay->stages[0]->layers);
    return replay;
}

Test(plan, a_walk_reaches_every_floor_and_passes_through_no_wall)
{
    g_autoptr(Replay) replay = open_sample();
    float spacing = 0;
    g_autoptr(GArray) spots = plan_walk_spots(replay->stages[0]->layers, &spacing);
    int between_floors[2] = {0};
    for (guint i = 0; i < spots->len; i++)
        for (Way way = 0; way < WAY_COUNT; way++) {
            const WalkSpot *from = &g_array_index(spots, WalkSpot, i), *to = from + from->links[way];
            const Vec3 chest = {0, 0, 30};
            const float step = vec2_distance(vec3_xy(from->feet), vec3_xy(to->feet));
            if (to != from && step != spacing)
                cr_assert_fail("a link is %g units long", step);
            if (to->layer == from->layer + 1)
                between_floors[from->layer]++;
            const bool inside = from->feet.z < -100; /* the basement has no door or breakable wall */
            if (inside && trace_sight(replay->stages[0]->map->bsp, vec3_add(from->feet, chest),
                                      vec3_add(to->feet, chest), NULL, 0) < 1)
                cr_assert_fail("a wall at %g %g", from->feet.x, from->feet.y);
        }
    cr_expect(between_floors[0] > 0 && between_floors[1] > 0);
}
