/* The table of kills and deaths at a round's end. */
#include "render/hud/hud.h"

#define BOARD_WIDTH 1100.0
#define HEAD_HEIGHT 72.0
#define ROW_HEIGHT 60.0
#define PADDING 24.0
#define COLUMN_WIDTH 66.0

typedef struct {
    const ScenePlayer *players[SCENE_MAX_PLAYERS];
    size_t count;
} Ranking;

static bool ranks_above(const ScenePlayer *a, const ScenePlayer *b)
{
    return a->kills != b->kills ? a->kills > b->kills : a->deaths < b->deaths;
}

static Ranking ranking_of(const Hud *hud, int team)
{
    Ranking ranking;
    ranking.count = hud_team_players(hud, team, ranking.players);
    for (size_t i = 1; i < ranking.count; i++) {
        const ScenePlayer *player = ranking.players[i];
        size_t at = i;
        for (; at > 0 && ranks_above(player, ranking.players[at - 1]); at--)
            ranking.players[at] = ranking.players[at - 1];
        ranking.players[at] = player;
    }
    return ranking;
}

static void draw_line(Pen *pen, cairo_t *cr, const char *const cells[4], TextStyle first, TextStyle rest,
                      double width, double y)
{
    first.max_width = width - 3 * COLUMN_WIDTH - 10;
    rest.align = ALIGN_RIGHT;
    text_draw(pen->typesetter, cr, cells[0], first, 0, y);
    for (int i = 1; i < 4; i++)
        text_draw(pen->typesetter, cr, cells[i], rest, width - (3 - i) * COLUMN_WIDTH, y);
}

static void draw_player(Pen *pen, cairo_t *cr, const ScenePlayer *player, double width, double y,
                        double height)
{
    char kills[12], deaths[12], difference[16] = "0";
    g_snprintf(kills, sizeof kills, "%d", player->kills);
    g_snprintf(deaths, sizeof deaths, "%d", player->deaths);
    if (player->kills != player->deaths)
        g_snprintf(difference, sizeof difference, "%s%d", player->kills > player->deaths ? "+" : "−",
                   ABS(player->kills - player->deaths));
    const TextStyle style = {
        .size = floor(fmin(28, height * 0.62)), .weight = WEIGHT_SEMIBOLD, .colour = pen->theme->text};
    draw_line(pen, cr, (const char *const[]){player->name, kills, deaths, difference}, style, style, width,
              y + height / 2);
    cairo_rectangle(cr, 0, y, width, 1);
    fill_with(cr, pen->theme->line, 0.7);
}

static void draw_team(const Hud *hud, cairo_t *cr, int team, const Ranking *ranking, double width,
                      double row_height)
{
    Pen *pen = hud->pen;
    const Colour colour = theme_side(pen->theme, hud_side_of(hud, team));
    for (size_t i = 0; i < ranking->count; i++)
        draw_player(pen, cr, ranking->players[i], width, HEAD_HEIGHT + (double)i * row_height, row_height);
    draw_line(
        pen, cr, (const char *const[]){hud_team_name(hud, team), "K", "D", "+/−"},
        (TextStyle){.size = 31, .weight = WEIGHT_BOLD, .colour = colour_mix(colour, COLOUR_WHITE, 0.15)},
        (TextStyle){.size = 19, .weight = WEIGHT_SEMIBOLD, .colour = pen->theme->faint_text}, width,
        HEAD_HEIGHT / 2 + 3);
    cairo_rectangle(cr, 0, HEAD_HEIGHT - 1, width, 3);
    fill_with(cr, colour, 1);
}

void hud_draw_scoreboard(const Hud *hud, Rect room, double opacity)
{
    const double unit = hud->pen->unit;
    const Ranking rankings[TEAM_COUNT] = {ranking_of(hud, 0), ranking_of(hud, 1)};
    Key key = KEY(hud->scene->t_team, (double)rankings[0].count);
    for (int team = 0; team < TEAM_COUNT; team++)
        for (size_t i = 0; i < rankings[team].count; i++) {
            const ScenePlayer *player = rankings[team].players[i];
            key = key_text(KEY_WITH(key, player->kills, player->deaths), player->name);
        }
    const double rows = (double)MAX(MAX(rankings[0].count, rankings[1].count), 1);
    const double row_height =
        floor(CLAMP((room.height / unit - HEAD_HEIGHT - PADDING / 2) / rows, 1, ROW_HEIGHT));
    const double width = fmin(BOARD_WIDTH * unit, room.width);
    const Rect place = rect_of(room.x + (room.width - width) / 2, room.y, width,
                               (HEAD_HEIGHT + rows * row_height + PADDING / 2) * unit);
    Vec2 size;
    cairo_t *cr = pen_panel(hud->pen, key, place, opacity, &size);
    if (!cr)
        return;
    path_rounded(cr, 0, 0, size.x, size.y, PANEL_CORNER);
    fill_with(cr, hud->pen->theme->panel, 1);
    for (int team = 0; team < TEAM_COUNT; team++) {
        cairo_translate(cr, team == 0 ? PADDING : size.x / 2, 0);
        draw_team(hud, cr, team, &rankings[team], size.x / 2 - 2 * PADDING, row_height);
    }
}
