/* What a frame of a skirmish shows, as a viewer would check it: colours at places, and legible text. */
#pragma once

#include "render/draw/look.h"
#include "render/draw/shapes.h"
#include "tests/support/skirmish.h"

/* In the tests' theme each thing has a hue of its own, which the map lacks. */
enum {
    PAINT_T = 0xff0000,
    PAINT_CT = 0x00ff00,
    PAINT_BOMB = 0xffff00,
    PAINT_HOSTAGE = 0x00ffff,
    PAINT_SMOKE = 0xff00ff,
    PAINT_LOGO = 0xff60b0,
    PAINT_LINE = 0x0000ff,
    PAINT_FAINT = 0x8000ff,
    PAINT_FIRE = 0xff8a2a,
    PAINT_WHITE = 0xffffff,
    PAINT_PANEL = 0x404040,
    PAINT_BACKGROUND = 0x202020,
    PAINT_LIGHT = 1 << 24, /* anything lighter than the map's floors: thin or translucent white */
};

typedef struct Screen Screen;

typedef enum { AREA_FRAME, AREA_MAP, AREA_CAPTION, AREA_SCORE, AREA_STRIP, AREA_ALERTS, AREA_FEED } Area;

/* 1280 by 720, with every floor, the flat map and the whole HUD. */
Look screen_look(void);

/* Finishes the skirmish with SIDE_NONE, if the test has not. A NULL look is screen_look(). */
Screen *screen_new(Skirmish *skirmish, const Look *look, double time);

/* The same for any scenes, on one map. */
Screen *screen_of(const SceneSource *source, const Look *look, double time);
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

void screen_seek(Screen *screen, double time);

/* The square that reaches `reach` pixels each way from a spot in the world, on the main map or in the inset
 * of a layer. */
Rect screen_around(const Screen *screen, Vec3 spot, int reach);
Rect screen_around_in_inset(const Screen *screen, int layer, Vec3 spot, int reach);

Rect screen_inset(const Screen *screen, int layer);
Rect screen_area(const Screen *screen, Area area);
Rect screen_card(const Screen *screen, int team, int index);

/* The left half of an area for team 0, and the right half for team 1. */
Rect screen_half(const Screen *screen, Area area, int team);

/* The same rectangle, this many pixels to the right and down. */
Rect moved(Rect rect, int right, int down);

/* Cuts a rectangle into equal columns or rows, and gives one of them, from 0. */
Rect column_of(Rect rect, int column, int columns);
Rect row_of(Rect rect, int row, int rows);

/* How many pixels have this paint, with all text left out. A hue counts even if it is translucent; a grey
 * must be solid. */
int screen_count(const Screen *screen, Rect where, Colour paint);

/* Whether most pixels have it. */
bool screen_filled(const Screen *screen, Rect where, Colour paint);

/* The box around the pixels there that this very text changes; without width if there are none. */
Rect screen_find(Screen *screen, Rect where, const char *text);
bool screen_says(Screen *screen, Rect where, const char *text);
bool screen_says_in(Screen *screen, Rect where, const char *text, Colour paint);

/* Whether the text is there, level with `name`. Fails the test if the name is not there. */
bool screen_row_says(Screen *screen, Rect where, const char *name, const char *text);
