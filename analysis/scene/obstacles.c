#include "analysis/scene/obstacles.h"

void obstacles_at(const Timeline *timeline, const Bsp *bsp, double time, Obstacles *obstacles)
{
    const int part = timeline_part_at(timeline, time);
    obstacles->bsp = bsp;
    obstacles->door_count = 0;
    for (size_t i = 0; i < timeline->mover_count && obstacles->door_count < DOORS_MAX; i++) {
        const Mover *mover = &timeline->movers[i];
        const size_t past =
            mover->part == part ? COUNT_UNTIL(mover->states, mover->state_count, time, time) : 0;
        if (past == 0)
            continue;
        const MoverState *state = &mover->states[past - 1];
        obstacles->doors[obstacles->door_count++] =
            (BrushPlacement){mover->brush_model, state->origin, state->angles, state->present};
    }
}

float obstacles_trace(const Obstacles *obstacles, Vec3 from, Vec3 to)
{
    return obstacles->bsp ? trace_sight(obstacles->bsp, from, to, obstacles->doors, obstacles->door_count)
                          : 1;
}
