/* The rounds played so far, each in its winner's colour. Later ones are not given away. */
#include "render/hud/hud.h"

#define CELL_WIDTH 25.0
#define CELL_GAP 3.0
#define HALF_GAP 10.0
enum { MOST_CELLS = 30 };

/* The last live rounds that have begun on this map, oldest first. */
static size_t recent_rounds(const Hud *hud, const Round **rounds)
{
    const double since = match_map_start(hud->match, hud->scene->time);
    size_t count = 0;
    for (size_t i = 0; i < hud->match->round_count && hud->match->rounds[i].played.start <= hud->scene->time;
         i++) {
        if (hud->match->rounds[i].kind != ROUND_LIVE || hud->match->rounds[i].played.start < since)
            continue;
        if (count == MOST_CELLS)
            memmove(rounds, rounds + 1, --count * sizeof(const Round *));
        rounds[count++] = &hud->match->rounds[i];
    }
    return count;
}

static bool is_decided(const Hud *hud, const Round *round)
{
    return hud->scene->time >= round->played.end && round->played.winner != SIDE_NONE;
}

static void draw_cell(const Hud *hud, cairo_t *cr, const Round *round, double x, double height)
{
    const Theme *theme = hud->pen->theme;
    path_rounded(cr, x, 0, CELL_WIDTH, height, 4);
    if (is_decided(hud, round)) {
        const Colour colour = theme_side(theme, round->played.winner);
        fill_with(cr, colour, 1);
        icon_draw(cr, icon_of_reason(round->played.reason), x + CELL_WIDTH / 2, height / 2, 15,
                  colour_ink_on(colour));
        return;
    }
    char digits[12];
    g_snprintf(digits, sizeof digits, "%d", round->number);
    fill_with(cr, theme->line, PANEL_OPACITY);
    const TextStyle style = {
        .size = 14, .weight = WEIGHT_SEMIBOLD, .colour = theme->text, .align = ALIGN_CENTRE};
    text_draw(hud->pen->typesetter, cr, digits, style, x + CELL_WIDTH / 2, height / 2);
}

void hud_draw_strip(const Hud *hud)
{
    const Round *rounds[MOST_CELLS];
    const size_t count = recent_rounds(hud, rounds);
    if (count == 0 || (count == 1 && !is_decided(hud, rounds[0])))
        return;
    const Round *last = rounds[count - 1];
    Vec2 size;
    cairo_t *cr =
        pen_panel(hud->pen, KEY(last->played.start, is_decided(hud, last)), hud->layout->strip, 1, &size);
    if (!cr)
        return;
    const double width =
        (double)count * (CELL_WIDTH + CELL_GAP) - CELL_GAP + (last->half - rounds[0]->half) * HALF_GAP;
    const double squeeze = fmin(size.x / width, 1);
    cairo_translate(cr, floor((size.x - width * squeeze) / 2), 0);
    cairo_scale(cr, squeeze, squeeze);
    for (size_t i = 0; i < count; i++)
        draw_cell(hud, cr, rounds[i],
                  (double)i * (CELL_WIDTH + CELL_GAP) + (rounds[i]->half - rounds[0]->half) * HALF_GAP,
                  size.y);
}
