#include "tests/support/kill_panels.h"

#include "render/view/viewport.h"

#define JUST_BEFORE_SECONDS 0.05
#define RIM_PIXELS 22.0

static bool is_in_full(const Panes *panes, const Pane *pane, const ScenePlayer *player)
{
    Placement placement;
    if (!pane_place(panes, pane, player->spot, &placement))
        return false;
    pane_hold_at_rim(pane, RIM_PIXELS, &placement);
    return placement.opacity == 1 && !placement.echo && !placement.at_rim;
}

static void count_kill(const Viewport *viewport, const Scene *scene, const Event *kill, KillCount *count)
{
    const ScenePlayer *killer = scene_player(scene, kill->actor), *victim = scene_player(scene, kill->target);
    if (!killer || !victim || killer == victim || !scene_player_is_placed(killer) ||
        !scene_player_is_placed(victim) || scene->stage != viewport->stage)
        return;
    Panes panes;
    viewport_panes(viewport, scene, &panes);
    bool together = false;
    for (const Pane *pane = panes.list; pane < panes.list + panes.count; pane++)
        together |= is_in_full(&panes, pane, killer) && is_in_full(&panes, pane, victim);
    count->kills++;
    count->together += together;
}

KillCount count_kills_in_one_panel(const Replay *replay, ViewKind view, bool from_map_alone)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SceneSource) source = scene_source_new(replay, &(SceneOptions){0}, warnings, NULL);
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    if (!from_map_alone)
        scene_source_sample_stage(source, replay->stages[0], spots);
    const Look look = {.width = 1920, .height = 1080, .view = view, .map_mode = MAP_FLAT, .zoom = 1};
    const ViewportSubject subject = {source, replay->stages[0], spots, scene_source_side_size(source)};
    Viewport *viewport = viewport_new(&look, &subject, warnings);
    g_autofree Scene *scene = g_new(Scene, 1);
    KillCount count = {0};
    const Timeline *timeline = replay->timeline;
    for (const Event *event = timeline->events; event < timeline->events + timeline->event_count; event++)
        if (event->kind == EVENT_KILL) {
            scene_at(source, event->time - JUST_BEFORE_SECONDS, scene);
            count_kill(viewport, scene, event, &count);
        }
    viewport_free(viewport);
    return count;
}
