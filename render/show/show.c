#include "render/show/show.h"

#include "render/hud/hud.h"
#include "render/view/backdrop.h"
#include "render/view/cones.h"
#include "render/view/effects.h"
#include "render/view/labels.h"
#include "render/view/objectives.h"

enum { CROWDED_SIDE_SIZE = 8 };

struct Show {
    const Story *story;
    const Look *look;
    GHashTable *viewports; /* by Stage */
};

typedef struct {
    FramePainter painter;
    const Show *show;
    const Reel *reel;
    Pen *pen;
    Labels *labels;
    Scene scene;
} ShowPainter;

static Viewport *viewport_of_stage(const Show *show, const Stage *stage, GPtrArray *warnings)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    if (show->look->view == VIEW_FLOORS)
        story_sample_stage(show->story, stage, spots);
    return viewport_new(
        show->look, &(ViewportSubject){show->story, stage, spots, story_side_size(show->story)}, warnings);
}

Show *show_new(const Story *story, const Look *look, GPtrArray *warnings)
{
    Show *show = g_new(Show, 1);
    *show = (Show){story, look, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)viewport_free)};
    g_autoptr(GPtrArray) stages = story_stages(story);
    for (guint i = 0; i < stages->len; i++)
        g_hash_table_insert(show->viewports, stages->pdata[i],
                            viewport_of_stage(show, stages->pdata[i], warnings));
    return show;
}

void show_free(Show *show)
{
    if (show)
        g_hash_table_unref(show->viewports);
    g_free(show);
}

static void paint_pane(const Canvas *canvas, const Viewport *viewport, Labels *labels)
{
    const Scene *scene = canvas->scene;
    const Theme *theme = canvas->pen->theme;
    backdrop_open(canvas->pen, viewport, canvas->panes, canvas->pane);
    for (size_t i = 0; i < scene->player_count; i++)
        marker_draw_trail(canvas, &scene->players[i], theme_side(theme, scene->players[i].side));
    for (size_t i = 0; i < scene->player_count; i++)
        marker_draw_remains(canvas, &scene->players[i], theme_side(theme, scene->players[i].side));
    cones_draw(canvas);
    for (size_t i = 0; i < scene->effect_count; i++)
        effect_draw(canvas, &scene->effects[i]);
    objectives_draw(canvas);
    markers_draw_discs(canvas);
    labels_draw(labels, viewport, canvas);
    backdrop_close(canvas->pen, viewport, canvas->pane);
}

/* Says whose eyes the picture is seen through, so that nobody takes a team's view for the whole truth. */
static char *describe_viewpoint(const Show *show, const Hud *hud)
{
    const Side side = hud->scene->seen_by;
    const ScenePlayer *followed =
        show->look->marks_followed ? scene_player(hud->scene, hud->scene->followed.person) : NULL;
    if (side != SIDE_NONE)
        return g_strdup_printf("As seen by %s", hud_team_name(hud, hud_side_of(hud, 0) == side ? 0 : 1));
    return followed ? g_strdup_printf("Following %s", followed->name) : g_strdup("");
}

static void paint_caption(const Show *show, const Hud *hud, const Viewport *viewport, const Pane *pane)
{
    const Stage *stage = viewport->stage;
    const bool names_floor = pane->layer != NO_LAYER && layers_count(stage->layers) > 1;
    g_autofree char *title = g_strjoin(
        " · ", hud->scene->map, names_floor ? layers_get(stage->layers, pane->layer)->name : NULL, NULL);
    g_autofree char *viewpoint = describe_viewpoint(show, hud);
    hud_draw_caption(hud->pen, hud->layout->caption, title, viewpoint);
}

static PaintedFrame paint_moment(ShowPainter *self, double time)
{
    const Show *show = self->show;
    scene_at(show->story, time, &self->scene);
    const Viewport *viewport = g_hash_table_lookup(show->viewports, self->scene.stage);
    Panes panes;
    viewport_panes(viewport, &self->scene, &panes);

    backdrop_clear(self->pen);
    for (size_t i = 0; i < panes.count; i++)
        paint_pane(&(Canvas){self->pen, &self->scene, &panes, &panes.list[i]}, viewport, self->labels);
    const Hud hud = {self->pen, &viewport->hud, &self->scene};
    paint_caption(show, &hud, viewport, &panes.list[0]);
    hud_draw_score(&hud);
    hud_draw_strip(&hud);
    hud_draw_cards(&hud);
    hud_draw_feed(&hud);
    hud_draw_notices(&hud);
    return stack_finish(self->pen->stack);
}

static PaintedFrame paint_frame(FramePainter *painter, int64_t frame)
{
    ShowPainter *self = (ShowPainter *)painter;
    return paint_moment(self, reel_time_of(self->reel, frame));
}

static void painter_free(FramePainter *painter)
{
    ShowPainter *self = (ShowPainter *)painter;
    labels_free(self->labels);
    pen_free(self->pen);
    g_free(self);
}

static ShowPainter *show_painter_new(const Show *show, const Reel *reel)
{
    ShowPainter *self = g_new0(ShowPainter, 1);
    self->painter = (FramePainter){paint_frame, painter_free};
    self->show = show;
    self->reel = reel;
    self->pen = pen_new(show->look, story_side_size(show->story) > CROWDED_SIDE_SIZE);
    self->labels = labels_new();
    return self;
}

cairo_surface_t *show_still(const Show *show, double time)
{
    ShowPainter *self = show_painter_new(show, NULL);
    cairo_surface_t *image = cairo_surface_reference(paint_moment(self, time).image);
    painter_free(&self->painter);
    return image;
}

static FramePainter *screening_painter_new(const FrameSource *source)
{
    const Screening *screening = (const Screening *)source;
    return &show_painter_new(screening->show, screening->reel)->painter;
}

Screening show_screening(const Show *show, const Reel *reel)
{
    return (Screening){
        {screening_painter_new, reel_frame_count(reel), show->look->width, show->look->height}, show, reel};
}
