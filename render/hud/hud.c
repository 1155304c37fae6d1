#include "render/hud/hud.h"

Side hud_side_of(const Hud *hud, int team)
{
    if (!hud->scene->has_sides)
        return SIDE_NONE;
    return team == hud->scene->t_team ? SIDE_T : SIDE_CT;
}

static const char *name_of(const Hud *hud, int team, Side side)
{
    const char *name = hud->scene->team_names[team];
    return name ? name : side == SIDE_T ? "Terrorists" : "Counter-Terrorists";
}

const char *hud_team_name(const Hud *hud, int team)
{
    return name_of(hud, team, hud_side_of(hud, team));
}

const char *hud_winner_name(const Hud *hud, const SceneRound *round)
{
    return name_of(hud, round->winning_team, round->winner);
}

size_t hud_team_players(const Hud *hud, int team, const ScenePlayer **players)
{
    const Scene *scene = hud->scene;
    size_t count = 0;
    for (size_t i = 0; i < scene->player_count; i++) {
        const bool in_second_half = 2 * i >= scene->player_count;
        if (hud->scene->has_sides ? scene->players[i].side == hud_side_of(hud, team) : in_second_half == team)
            players[count++] = &scene->players[i];
    }
    return count;
}

void hud_format_clock(int seconds, char *text, size_t size)
{
    g_snprintf(text, size, "%d:%02d", seconds / 60, seconds % 60);
}

void hud_draw_caption(Pen *pen, Rect place, const char *title, const char *detail)
{
    Vec2 size;
    cairo_t *cr = pen_panel(pen, key_text(key_text(KEY(0), title), detail), place, 1, &size);
    if (!cr)
        return;
    TextStyle style = {
        .size = 28, .weight = WEIGHT_BOLD, .colour = pen->theme->text, .max_width = size.x - 8, .halo = 2};
    text_draw(pen->typesetter, cr, title, style, 3, 22);
    style.size = 19;
    style.weight = WEIGHT_MEDIUM;
    style.colour = pen->theme->faint_text;
    text_draw(pen->typesetter, cr, detail, style, 3, 53);
}
