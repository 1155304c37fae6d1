#include "render/frame/round_set_renderer.h"

#include "render/hud/hud.h"
#include "render/view/backdrop.h"
#include "render/view/effects.h"

#define LEGEND_DOT_RADIUS 10.0

struct RoundSetRenderer {
    FrameSource source;
    const RoundSet *set;
    const Look *look;
    Playback playback;
    Viewport *viewport;
};

typedef struct {
    FramePainter painter;
    const RoundSetRenderer *renderer;
    Pen *pen;
    Scene *scenes; /* one for each round */
} Painter;

typedef enum { PASS_TRACES, PASS_EFFECTS, PASS_DISCS, PASS_COUNT } Pass;

static void paint_round(const Canvas *canvas, const RoundSet *set, const SetRound *round, Pass pass)
{
    const Scene *scene = canvas->scene;
    for (size_t i = 0; pass == PASS_EFFECTS && i < scene->effect_count; i++)
        if (scene->effects[i].side == set->side && scene->effects[i].kind <= EFFECT_FLASH)
            effect_draw(canvas, &scene->effects[i]);
    for (size_t i = 0; pass != PASS_EFFECTS && i < scene->player_count; i++) {
        const ScenePlayer *player = &scene->players[i];
        const int member = round->member_of[player->person];
        if (member == NO_MEMBER)
            continue;
        const Colour colour = theme_series((size_t)member);
        if (pass == PASS_DISCS) {
            marker_draw_disc(canvas, player, colour, round->number);
        } else {
            marker_draw_trail(canvas, player, colour);
            marker_draw_remains(canvas, player, colour);
        }
    }
}

static void paint_pane(const Painter *self, const Panes *panes, const Pane *pane, double elapsed)
{
    const RoundSet *set = self->renderer->set;
    backdrop_open(self->pen, self->renderer->viewport, panes, pane);
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        for (guint i = 0; i < set->list->len; i++) {
            const SetRound *round = round_set_get(set, i);
            if (round->span.from + elapsed < round->span.to)
                paint_round(&(Canvas){self->pen, &self->scenes[i], panes, pane}, set, round, pass);
        }
    backdrop_close(self->pen, self->renderer->viewport, pane);
}

static void paint_legend_entry(Pen *pen, Rect place, const char *name, Colour colour)
{
    Vec2 size;
    cairo_t *cr = pen_panel(pen, key_text(KEY(colour), name), place, 1, &size);
    if (!cr)
        return;
    path_rounded(cr, 0, 0, size.x, size.y, PANEL_CORNER);
    fill_with(cr, pen->theme->panel, PANEL_OPACITY);
    path_circle(cr, 2.4 * LEGEND_DOT_RADIUS, size.y / 2, LEGEND_DOT_RADIUS);
    fill_with(cr, colour, 1);
    const double left = 4.4 * LEGEND_DOT_RADIUS;
    const TextStyle style = {.size = floorf(lesser(size.y / 2, size.x / 11 + 4)),
                             .weight = WEIGHT_SEMIBOLD,
                             .colour = pen->theme->text,
                             .max_width = size.x - left - 8};
    text_draw(pen->typesetter, cr, name, style, left, size.y / 2);
}

static void paint_legend(Pen *pen, const HudLayout *layout, const RoundSet *set)
{
    for (int member = 0; member < MIN((int)set->names->len, layout->columns * layout->rows); member++)
        paint_legend_entry(pen, hud_card_place(layout, 0, member, pen->unit), set->names->pdata[member],
                           theme_series((size_t)member));
}

static void paint_heading(Pen *pen, const HudLayout *layout, const RoundSet *set, double elapsed)
{
    char clock[16];
    hud_format_clock((int)elapsed, clock, sizeof clock);
    g_autofree char *title = g_strdup_printf("%s%s%s · %s", set->team ? set->team : "",
                                             set->team ? " as " : "", side_name(set->side), clock);
    g_autofree char *detail =
        g_strdup_printf("%s · %u round%s from the end of freeze time · discs show the round",
                        set->stage->map->name, set->list->len, set->list->len == 1 ? "" : "s");
    Rect place = layout->score;
    place.x = MIN(place.x, (int)(20 * pen->unit));
    hud_draw_caption(pen, place, title, detail);
}

static PaintedFrame paint_frame(FramePainter *painter, int64_t frame)
{
    const Painter *self = (const Painter *)painter;
    const RoundSetRenderer *renderer = self->renderer;
    const RoundSet *set = renderer->set;
    const double elapsed = (double)frame * renderer->playback.speed / renderer->playback.fps;
    for (guint i = 0; i < set->list->len; i++)
        scene_at(round_set_get(set, i)->source, round_set_get(set, i)->span.from + elapsed, &self->scenes[i]);
    const Panes *panes = &renderer->viewport->whole.panes;
    backdrop_clear(self->pen);
    for (size_t i = 0; i < panes->count; i++)
        paint_pane(self, panes, &panes->list[i], elapsed);
    paint_heading(self->pen, &renderer->viewport->hud, set, elapsed);
    paint_legend(self->pen, &renderer->viewport->hud, set);
    return stack_finish(self->pen->stack);
}

static void painter_free(FramePainter *painter)
{
    Painter *self = (Painter *)painter;
    pen_free(self->pen);
    g_free(self->scenes);
    g_free(self);
}

static FramePainter *painter_new(const FrameSource *source)
{
    const RoundSetRenderer *renderer = (const RoundSetRenderer *)source;
    Painter *self = g_new(Painter, 1);
    *self = (Painter){{paint_frame, painter_free},
                      renderer,
                      pen_new(renderer->look, true),
                      g_new(Scene, renderer->set->list->len)};
    return &self->painter;
}

RoundSetRenderer *round_set_renderer_new(const RoundSet *set, const Look *look, Playback playback,
                                         GPtrArray *warnings)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    double longest = 0;
    for (guint i = 0; i < set->list->len; i++) {
        const SetRound *round = round_set_get(set, i);
        scene_source_sample_span(round->source, round->span, spots);
        longest = fmax(longest, round->span.to - round->span.from);
    }
    const ViewportSubject subject = {round_set_get(set, 0)->source, set->stage, spots, (int)set->names->len};
    const int64_t frames = (int64_t)fmax(ceil(longest / playback.speed * playback.fps), 1);
    RoundSetRenderer *renderer = g_new(RoundSetRenderer, 1);
    *renderer = (RoundSetRenderer){{painter_new, frames, look->width, look->height, NULL},
                                   set,
                                   look,
                                   playback,
                                   viewport_new(look, &subject, warnings)};
    return renderer;
}

void round_set_renderer_free(RoundSetRenderer *renderer)
{
    if (renderer)
        viewport_free(renderer->viewport);
    g_free(renderer);
}

const FrameSource *round_set_renderer_source(const RoundSetRenderer *renderer)
{
    return &renderer->source;
}
