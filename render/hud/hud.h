/* What surrounds the map. Each part draws nothing if the layout has no place for it. */
#pragma once

#include "analysis/scene/scene.h"
#include "render/draw/pen.h"
#include "render/hud/layout.h"

#define PANEL_CORNER 8.0
#define PANEL_OPACITY 0.94

typedef struct {
    Pen *pen;
    const HudLayout *layout;
    const Scene *scene;
} Hud;

Side hud_side_of(const Hud *hud, int team);

/* Its name, else its side's. */
const char *hud_team_name(const Hud *hud, int team);

/* Of a round that T or CT won. */
const char *hud_winner_name(const Hud *hud, const SceneRound *round);

/* The players who belong in a team's panel; without sides, one half of all. Returns how many. */
size_t hud_team_players(const Hud *hud, int team, const ScenePlayer **players);

/* "1:05" */
void hud_format_clock(int seconds, char *text, size_t size);

/* A title over a fainter line, in the top corner. */
void hud_draw_caption(Pen *pen, Rect place, const char *title, const char *detail);

/* A short line on a yellow pill. */
void hud_draw_warning(Pen *pen, Vec2 top_middle, const char *text);

void hud_draw_score(const Hud *hud);
void hud_draw_strip(const Hud *hud);
void hud_draw_cards(const Hud *hud);
void hud_draw_feed(const Hud *hud);

/* The banner and scoreboard at a round's end, and the notice that play is missing. */
void hud_draw_notices(const Hud *hud);
void hud_draw_scoreboard(const Hud *hud, Rect room, double opacity);
