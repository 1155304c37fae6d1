/* A window onto the map, and how a thing in the world shows in it. */
#pragma once

#include "analysis/scene/layer_cover.h"
#include "render/draw/shapes.h"

enum { INSETS_MAX = 8 };
#define OTHER_LAYER_OPACITY 0.4

typedef struct {
    Rect rect;
    cairo_matrix_t to_screen; /* from world x, y */
    double scale;             /* pixels per unit */
    int layer;                /* the active one; NO_LAYER where none is */
    bool is_inset, is_round;
    bool holds_at_rim; /* what is out of sight stays at the edge */
} Pane;

/* The main pane and its insets, at one moment. */
typedef struct {
    Pane list[1 + INSETS_MAX];
    size_t count;
    const LayerCover *cover; /* set if the main pane shows all floors at once */
} Panes;

typedef struct {
    Vec2 at;
    double opacity;
    int arrow;    /* 1 if it is on a floor above, -1 below, else 0 */
    bool covered; /* under something, with no inset to show it */
    bool echo;    /* another pane shows it in full */
    bool at_rim;
} Placement;

/* Shows the world around `centre`, with world direction `up_degrees` pointing up. */
Pane pane_looking_at(Rect rect, Vec2 centre, double scale, double up_degrees);

Vec2 pane_point(const Pane *pane, Vec2 world);

/* The rectangle around a box of the world. */
Rect pane_rect_of(const Pane *pane, Box box);

/* False if this pane does not show that spot. */
bool pane_place(const Panes *panes, const Pane *pane, Spot spot, Placement *placement);

/* Brings a placement that is outside a radar back to `margin` pixels inside its edge. */
void pane_hold_at_rim(const Pane *pane, double margin, Placement *placement);
