/* One map as the chosen view shows it: where its panes are at any moment. Threads may share it. */
#pragma once

#include "analysis/scene/camera.h"
#include "analysis/scene/scene_source.h"
#include "render/draw/look.h"
#include "render/hud/layout.h"
#include "render/view/arrange.h"

typedef struct {
    const Look *look;
    const Stage *stage;
    MapArt *art;
    LayerGroups *groups; /* of a map with layers, in the views that group them */
    Camera *camera;      /* in the action view */
    HudLayout hud;
    Arrangement whole; /* the whole map in the HUD's map area */
} Viewport;

typedef struct {
    const SceneSource *source;
    const Stage *stage;
    const GArray *spots; /* of Spot: where people stand, as for traffic_estimate */
    int side_size;       /* cards in a team's panel; 0 for no panels */
} ViewportSubject;

/* The others show one layer at a time, as the game does. */
static inline bool view_groups_layers(ViewKind view)
{
    return view == VIEW_FLOORS || view == VIEW_ACTION;
}

/* Borrows the look and the stage. */
Viewport *viewport_new(const Look *look, const ViewportSubject *subject, GPtrArray *warnings);
void viewport_free(Viewport *viewport);

/* Works out the moves of the action view anew, when more of the recording has come. */
void viewport_aim_camera(Viewport *viewport, const SceneSource *source);

void viewport_panes(const Viewport *viewport, const Scene *scene, Panes *panes);

/* Where a zone's letter stands; false if the pane does not show the zone. */
bool viewport_place_zone(const Viewport *viewport, const Panes *panes, const Pane *pane, const Zone *zone,
                         Placement *placement);

/* The closest that a moving view gets, in pixels per unit. */
double viewport_closest_scale(const Viewport *viewport);
