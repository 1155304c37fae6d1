/* The colours of every picture. */
#pragma once

#include "demo/terms.h"

#include <cairo.h>

typedef uint32_t Colour; /* 0xRRGGBB */

typedef struct {
    Colour t, ct, neutral;
    Colour background, panel, line;
    Colour text, faint_text;
    Colour bomb, hostage, smoke;
} Theme;

enum { COLOUR_BLACK = 0x000000, COLOUR_INK = 0x0b0e14, COLOUR_WHITE = 0xffffff };

extern const Theme DEFAULT_THEME;

/* Applies a list such as "colour-blind" or "t=#ff8800,background=00ff00". */
bool theme_apply(Theme *theme, const char *settings, GError **error);

Colour theme_side(const Theme *theme, Side side);

/* Distinct colours for telling players apart; they repeat after ten. */
Colour theme_series(size_t index);

Colour colour_mix(Colour from, Colour to, double share);

/* White or near black, whichever reads on this colour. */
Colour colour_ink_on(Colour colour);

void set_colour(cairo_t *cr, Colour colour, double opacity);
void add_colour_stop(cairo_pattern_t *gradient, double offset, Colour colour, double opacity);
