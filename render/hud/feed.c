/* The kill feed. */
#include "analysis/scene/situation.h"
#include "render/hud/hud.h"

#define ROW_GAP 4.0
#define PADDING 11.0
#define ICON_SIZE 20.0
#define ROW_HEIGHT 32.0F
#define TAG_WIDTH 42.0
#define APPEAR_SECONDS 0.12

static TextStyle name_style(const Pen *pen, Side side, double room)
{
    return (TextStyle){.size = 19,
                       .weight = WEIGHT_SEMIBOLD,
                       .max_width = room,
                       .colour = colour_mix(theme_side(pen->theme, side), COLOUR_WHITE, 0.22)};
}

static Icon icon_of_kill(const SceneKill *kill)
{
    const Icon icon = icon_of_weapon(kill->weapon);
    return icon == ICON_NONE ? ICON_SKULL : icon;
}

/* "2K" and on, at the left of the row. */
static void draw_multi_kill(Pen *pen, cairo_t *cr, MultiKill multi_kill, double x, double height)
{
    char text[16] = "ACE";
    if (!multi_kill.is_ace)
        g_snprintf(text, sizeof text, "%dK", multi_kill.kills);
    path_rounded(cr, x, 0, TAG_WIDTH, height, PANEL_CORNER - 2);
    fill_with(cr, pen->theme->bomb, 1);
    const TextStyle style = {
        .size = 17, .weight = WEIGHT_BOLD, .colour = colour_ink_on(pen->theme->bomb), .align = ALIGN_CENTRE};
    text_draw(pen->typesetter, cr, text, style, x + TAG_WIDTH / 2, height / 2);
}

static void draw_row(Pen *pen, cairo_t *cr, const SceneKill *kill, MultiKill multi_kill, Vec2 size)
{
    const float zoom = greater(size.y / ROW_HEIGHT, 1);
    cairo_scale(cr, zoom, zoom);
    size = (Vec2){size.x / zoom, size.y / zoom};
    const double tag = multi_kill.kills > 1 ? TAG_WIDTH : 0;
    const Icon icons[] = {icon_of_kill(kill), kill->headshot ? ICON_HEADSHOT : ICON_NONE};
    double width = tag + PADDING;
    for (size_t i = 0; i < G_N_ELEMENTS(icons) && icons[i] != ICON_NONE; i++)
        width += icon_width(icons[i], ICON_SIZE) + PADDING;
    const double room = (size.x - width - 2 * PADDING) / 2, y = size.y / 2;
    const TextStyle killer = name_style(pen, kill->killer_side, room),
                    victim = name_style(pen, kill->victim_side, room);
    width += text_width(pen->typesetter, kill->victim, victim) + PADDING;
    if (kill->killer)
        width += text_width(pen->typesetter, kill->killer, killer) + PADDING;

    double x = floor(size.x - width);
    path_rounded(cr, x, 0, size.x - x, size.y, PANEL_CORNER - 2);
    fill_with(cr, pen->theme->panel, PANEL_OPACITY);
    if (tag > 0)
        draw_multi_kill(pen, cr, multi_kill, x, size.y);
    x += tag + PADDING;
    if (kill->killer)
        x += text_draw(pen->typesetter, cr, kill->killer, killer, x, y) + PADDING;
    for (size_t i = 0; i < G_N_ELEMENTS(icons) && icons[i] != ICON_NONE; i++) {
        icon_draw(cr, icons[i], x + icon_width(icons[i], ICON_SIZE) / 2, y, ICON_SIZE, pen->theme->text);
        x += icon_width(icons[i], ICON_SIZE) + PADDING;
    }
    text_draw(pen->typesetter, cr, kill->victim, victim, x, y);
}

void hud_draw_feed(const Hud *hud)
{
    const Scene *scene = hud->scene;
    const Rect feed = hud->layout->feed;
    const size_t rows = MIN(scene->kill_count, (size_t)hud->layout->feed_rows);
    const double pitch = (double)feed.height / hud->layout->feed_rows;
    for (size_t row = 0; feed.width > 0 && row < rows; row++) {
        const SceneKill *kill = &scene->kills[scene->kill_count - rows + row];
        const Rect place =
            rect_of(feed.x, feed.y + (double)row * pitch, feed.width, pitch - ROW_GAP * hud->pen->unit);
        Vec2 size;
        cairo_t *cr =
            pen_panel(hud->pen,
                      key_text(key_text(KEY(kill->time, (double)kill->id, scene->round.kind), kill->victim),
                               kill->killer ? kill->killer : ""),
                      place, fade_in(scene->time - kill->time, APPEAR_SECONDS), &size);
        if (cr)
            draw_row(hud->pen, cr, kill, scene_multi_kill(scene, kill), size);
    }
}
