/* The rounds played so far, each in its winner's colour. Later ones are not given away. */
#include "render/hud/hud.h"

#define CELL_WIDTH 25.0
#define CELL_GAP 3.0
#define HALF_GAP 10.0

static void draw_cell(const Hud *hud, cairo_t *cr, const SceneRound *round, double x, double height)
{
    const Theme *theme = hud->pen->theme;
    path_rounded(cr, x, 0, CELL_WIDTH, height, 4);
    if (round->winner != SIDE_NONE) {
        const Colour colour = theme_side(theme, round->winner);
        fill_with(cr, colour, 1);
        icon_draw(cr, icon_of_reason(round->reason), x + CELL_WIDTH / 2, height / 2, 15,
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
    const SceneRound *rounds = hud->scene->rounds;
    const size_t count = hud->scene->round_count;
    if (count == 0 || (count == 1 && rounds[0].winner == SIDE_NONE))
        return;
    const SceneRound *last = &rounds[count - 1];
    Key key = KEY(0);
    for (const SceneRound *round = rounds; round <= last; round++)
        key = KEY_WITH(key, round->number, round->half, round->winner, round->reason);
    Vec2 size;
    cairo_t *cr = pen_panel(hud->pen, key, hud->layout->strip, 1, &size);
    if (!cr)
        return;
    const double width =
        (double)count * (CELL_WIDTH + CELL_GAP) - CELL_GAP + (last->half - rounds[0].half) * HALF_GAP;
    const double squeeze = fmin(size.x / width, 1);
    cairo_translate(cr, floor((size.x - width * squeeze) / 2), 0);
    cairo_scale(cr, squeeze, squeeze);
    for (size_t i = 0; i < count; i++)
        draw_cell(hud, cr, &rounds[i],
                  (double)i * (CELL_WIDTH + CELL_GAP) + (rounds[i].half - rounds[0].half) * HALF_GAP, size.y);
}
