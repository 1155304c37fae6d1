/* How the user wants the picture. */
#pragma once

#include "analysis/match/terms.h"
#include "render/draw/theme.h"
#include "render/map/art.h"

typedef enum { VIEW_FULL, VIEW_FLOORS, VIEW_FOLLOW, VIEW_ACTION } ViewKind;
typedef enum { HUD_FULL, HUD_MINIMAL, HUD_NONE } HudLevel;

typedef struct {
    int width, height;
    ViewKind view;
    HudLevel hud;
    MapMode map_mode;
    bool smoothing, transparent;
    bool marks_followed; /* rings the followed player and names him */
    bool has_subtitles;  /* keeps a line free below the map */
    bool turns_with_view, square;
    double zoom, trail_seconds;
    Theme theme;
    cairo_surface_t *logos[TEAM_COUNT]; /* or NULL */
} Look;

/* Sizes in the drawing code are pixels of a 1080p frame; this many pixels here make one of those. */
static inline double look_unit(const Look *look)
{
    return MIN(look->width, look->height) / 1080.0;
}
