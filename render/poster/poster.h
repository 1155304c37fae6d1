/* A titled picture with captioned panels: in an even grid at one scale, or each of a size of its own. */
#pragma once

#include "render/draw/shapes.h"
#include "render/draw/text.h"
#include "render/map/art.h"

typedef struct {
    cairo_surface_t *image;
    cairo_t *cr;
    Typesetter *typesetter;
    double unit; /* pixels to one of a poster 1920 wide */
    int panel_count, columns, rows;
    Rect grid;
    Rect legend;      /* left free for the caller, at the right of the title */
    MapWindow window; /* for the picture of a panel */
} Poster;

/* With `trim`, the poster is cut down from `width` and `height` to what its panels need. */
Poster poster_begin(int width, int height, bool trim, int panel_count, Box world);

void poster_title(Poster *poster, const char *title, const char *subtitle);

/* Draws a panel's card and caption, and returns where its picture goes. */
Rect poster_panel(Poster *poster, int index, const char *caption, const char *note);

/* Shares the grid's area out among cards by their weights, which come heaviest first. */
void poster_share_out(const Poster *poster, const double *weights, size_t count, Rect *cards);

/* As poster_panel for one of those cards, and sets `poster->window` to show `world` in it. */
Rect poster_card(Poster *poster, Rect card, Box world, const char *caption, const char *note);

/* Paints an image of `poster->window` there, and gives up the caller's reference to it. */
void poster_paint(Poster *poster, Rect place, cairo_surface_t *image, double opacity);

/* The finished image, which the caller destroys. */
cairo_surface_t *poster_end(Poster *poster);

/* The largest window of at most this size that shows `world` with +y up. */
MapWindow window_showing(Box world, int width, int height);
