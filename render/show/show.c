#include "render/show/show.h"

#include "render/show/scene_painter.h"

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

static PaintedFrame paint_moment(ShowPainter *self, double time)
{
    scene_at(self->show->story, time, &self->scene);
    scene_paint(self->pen, self->labels, g_hash_table_lookup(self->show->viewports, self->scene.stage),
                &self->scene);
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
