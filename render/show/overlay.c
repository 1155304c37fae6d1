#include "render/show/overlay.h"

#include "render/hud/hud.h"
#include "render/view/backdrop.h"
#include "render/view/effects.h"

#define LEGEND_DOT_RADIUS 10.0

struct Overlay {
    FrameSource source;
    const Takes *takes;
    const Look *look;
    Pace pace;
    Viewport *viewport;
};

typedef struct {
    FramePainter painter;
    const Overlay *overlay;
    Pen *pen;
    Scene *scenes; /* one for each take */
} OverlayPainter;

typedef enum { PASS_TRACES, PASS_EFFECTS, PASS_DISCS, PASS_COUNT } Pass;

static void paint_take(const Canvas *canvas, const Takes *takes, const Take *take, Pass pass)
{
    const Scene *scene = canvas->scene;
    for (size_t i = 0; pass == PASS_EFFECTS && i < scene->effect_count; i++)
        if (scene->effects[i].side == takes->side && scene->effects[i].kind <= EFFECT_FLASH)
            effect_draw(canvas, &scene->effects[i]);
    for (size_t i = 0; pass != PASS_EFFECTS && i < scene->player_count; i++) {
        const ScenePlayer *player = &scene->players[i];
        const int member = take->member_of[player->person];
        if (member == NO_MEMBER)
            continue;
        const Colour colour = theme_series((size_t)member);
        if (pass == PASS_DISCS) {
            marker_draw_disc(canvas, player, colour, take->number);
        } else {
            marker_draw_trail(canvas, player, colour);
            marker_draw_remains(canvas, player, colour);
        }
    }
}

static void paint_pane(const OverlayPainter *self, const Panes *panes, const Pane *pane, double elapsed)
{
    const Takes *takes = self->overlay->takes;
    backdrop_open(self->pen, self->overlay->viewport, panes, pane);
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        for (guint i = 0; i < takes->list->len; i++) {
            const Take *take = takes_get(takes, i);
            if (take->span.from + elapsed < take->span.to)
                paint_take(&(Canvas){self->pen, &self->scenes[i], panes, pane}, takes, take, pass);
        }
    backdrop_close(self->pen, self->overlay->viewport, pane);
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

static void paint_legend(Pen *pen, const HudLayout *layout, const Takes *takes)
{
    for (int member = 0; member < MIN((int)takes->names->len, layout->columns * layout->rows); member++)
        paint_legend_entry(pen, hud_card_place(layout, 0, member, pen->unit), takes->names->pdata[member],
                           theme_series((size_t)member));
}

static void paint_heading(Pen *pen, const HudLayout *layout, const Takes *takes, double elapsed)
{
    char clock[16];
    hud_format_clock((int)elapsed, clock, sizeof clock);
    g_autofree char *title = g_strdup_printf("%s%s%s · %s", takes->team ? takes->team : "",
                                             takes->team ? " as " : "", side_name(takes->side), clock);
    g_autofree char *detail =
        g_strdup_printf("%s · %u round%s from the end of freeze time · discs show the round",
                        takes->stage->map->name, takes->list->len, takes->list->len == 1 ? "" : "s");
    Rect place = layout->score;
    place.x = MIN(place.x, (int)(20 * pen->unit));
    hud_draw_caption(pen, place, title, detail);
}

static PaintedFrame paint_frame(FramePainter *painter, int64_t frame)
{
    const OverlayPainter *self = (const OverlayPainter *)painter;
    const Overlay *overlay = self->overlay;
    const Takes *takes = overlay->takes;
    const double elapsed = (double)frame * overlay->pace.speed / overlay->pace.fps;
    for (guint i = 0; i < takes->list->len; i++)
        scene_at(takes_get(takes, i)->story, takes_get(takes, i)->span.from + elapsed, &self->scenes[i]);
    const Panes *panes = &overlay->viewport->whole.panes;
    backdrop_clear(self->pen);
    for (size_t i = 0; i < panes->count; i++)
        paint_pane(self, panes, &panes->list[i], elapsed);
    paint_heading(self->pen, &overlay->viewport->hud, takes, elapsed);
    paint_legend(self->pen, &overlay->viewport->hud, takes);
    return stack_finish(self->pen->stack);
}

static void painter_free(FramePainter *painter)
{
    OverlayPainter *self = (OverlayPainter *)painter;
    pen_free(self->pen);
    g_free(self->scenes);
    g_free(self);
}

static FramePainter *painter_new(const FrameSource *source)
{
    const Overlay *overlay = (const Overlay *)source;
    OverlayPainter *self = g_new(OverlayPainter, 1);
    *self = (OverlayPainter){{paint_frame, painter_free},
                             overlay,
                             pen_new(overlay->look, true),
                             g_new(Scene, overlay->takes->list->len)};
    return &self->painter;
}

Overlay *overlay_new(const Takes *takes, const Look *look, Pace pace, GPtrArray *warnings)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    double longest = 0;
    for (guint i = 0; i < takes->list->len; i++) {
        const Take *take = takes_get(takes, i);
        story_sample_span(take->story, take->span, spots);
        longest = fmax(longest, take->span.to - take->span.from);
    }
    const ViewportSubject subject = {takes_get(takes, 0)->story, takes->stage, spots, (int)takes->names->len};
    const int64_t frames = (int64_t)fmax(ceil(longest / pace.speed * pace.fps), 1);
    Overlay *overlay = g_new(Overlay, 1);
    *overlay = (Overlay){{painter_new, frames, look->width, look->height},
                         takes,
                         look,
                         pace,
                         viewport_new(look, &subject, warnings)};
    return overlay;
}

void overlay_free(Overlay *overlay)
{
    if (overlay)
        viewport_free(overlay->viewport);
    g_free(overlay);
}

const FrameSource *overlay_source(const Overlay *overlay)
{
    return &overlay->source;
}
