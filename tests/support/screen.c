/* Text is found without reading glyphs: the frame is drawn once with no text and once with only the text in
 * question. So a text that is set but covered, clipped or fully faded is not found. */
#define _GNU_SOURCE
#include "tests/support/screen.h"

#include "render/frame/frame_renderer.h"
#include "render/view/viewport.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>
#include <dlfcn.h>
#include <pango/pangocairo.h>

#define HUE_TOLERANCE_DEGREES 13.0
enum { LEAST_CHROMA = 50, GREY_TOLERANCE = 12, LEAST_LIGHT = 160, LEAST_TEXT_CONTRAST = 24 };

struct Screen {
    const SceneSource *source;
    Look look;
    FrameRenderer *renderer;
    Viewport *viewport;
    double time;
    Panes panes;
    cairo_surface_t *without_text;
    GHashTable *with_text; /* by text, the frame with only that one */
};

/* NULL lets all text through. */
static const char *only_text;

/* Takes the place of Pango's function in the test program. */
void pango_cairo_layout_line_path(cairo_t *cr, PangoLayoutLine *line)
{
    if (only_text && !g_str_equal(pango_layout_get_text(line->layout), only_text))
        return;
    void (*original)(cairo_t *, PangoLayoutLine *) = dlsym(RTLD_NEXT, __func__);
    original(cr, line);
}

static cairo_surface_t *draw_with_only(const Screen *screen, const char *text)
{
    only_text = text;
    cairo_surface_t *image = frame_renderer_still(screen->renderer, screen->time);
    only_text = NULL;
    return image;
}

Look screen_look(void)
{
    return (Look){.width = 1280,
                  .height = 720,
                  .view = VIEW_FLOORS,
                  .map_mode = MAP_FLAT,
                  .zoom = 1,
                  .theme = {.t = PAINT_T,
                            .ct = PAINT_CT,
                            .neutral = DEFAULT_THEME.neutral,
                            .background = PAINT_BACKGROUND,
                            .panel = PAINT_PANEL,
                            .line = PAINT_LINE,
                            .text = PAINT_WHITE,
                            .faint_text = PAINT_FAINT,
                            .bomb = PAINT_BOMB,
                            .hostage = PAINT_HOSTAGE,
                            .smoke = PAINT_SMOKE}};
}

Screen *screen_of(const SceneSource *source, const Look *look, double time)
{
    Screen *screen = g_new0(Screen, 1);
    const Replay *replay = scene_source_replay(source);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    screen->source = source;
    screen->look = look ? *look : screen_look();
    screen->renderer = frame_renderer_new(source, &screen->look, warnings);
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    scene_source_sample_span(source, replay->timeline->parts[0].span, spots);
    const ViewportSubject subject = {source, replay->stages[0], spots, scene_source_side_size(source)};
    screen->viewport = viewport_new(&screen->look, &subject, warnings);
    screen->with_text =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cairo_surface_destroy);
    screen_seek(screen, time);
    return screen;
}

Screen *screen_new(Skirmish *skirmish, const Look *look, double time)
{
    if (!skirmish->source)
        skirmish_finish(skirmish, SIDE_NONE);
    return screen_of(skirmish->source, look, time);
}

void screen_free(Screen *screen)
{
    g_hash_table_unref(screen->with_text);
    cairo_surface_destroy(screen->without_text);
    viewport_free(screen->viewport);
    frame_renderer_free(screen->renderer);
    g_free(screen);
}

void screen_seek(Screen *screen, double time)
{
    g_autofree Scene *scene = g_new(Scene, 1);
    scene_at(screen->source, time, scene);
    viewport_panes(screen->viewport, scene, &screen->panes);
    screen->time = time;
    g_hash_table_remove_all(screen->with_text);
    cairo_surface_destroy(screen->without_text);
    screen->without_text = draw_with_only(screen, "");
}

static Rect around_in(const Pane *pane, Vec3 spot, int reach)
{
    const Vec2 at = pane_point(pane, vec3_xy(spot));
    return (Rect){(int)at.x - reach, (int)at.y - reach, 2 * reach + 1, 2 * reach + 1};
}

static const Pane *inset_of(const Screen *screen, int layer)
{
    size_t i = 1;
    while (i < screen->panes.count && screen->panes.list[i].layer != layer)
        i++;
    cr_assert_lt(i, screen->panes.count, "layer %d has no inset", layer);
    return &screen->panes.list[i];
}

Rect screen_around(const Screen *screen, Vec3 spot, int reach)
{
    return around_in(&screen->panes.list[0], spot, reach);
}

Rect screen_around_in_inset(const Screen *screen, int layer, Vec3 spot, int reach)
{
    return around_in(inset_of(screen, layer), spot, reach);
}

Rect screen_inset(const Screen *screen, int layer)
{
    return inset_of(screen, layer)->rect;
}

Rect screen_area(const Screen *screen, Area area)
{
    const HudLayout *hud = &screen->viewport->hud;
    const Rect areas[] = {[AREA_FRAME] = {0, 0, screen->look.width, screen->look.height},
                          [AREA_MAP] = hud->map,
                          [AREA_CAPTION] = hud->caption,
                          [AREA_SCORE] = hud->score,
                          [AREA_STRIP] = hud->strip,
                          [AREA_ALERTS] = hud->alerts,
                          [AREA_FEED] = hud->feed};
    return areas[area];
}

Rect screen_card(const Screen *screen, int team, int index)
{
    return hud_card_place(&screen->viewport->hud, team, index, look_unit(&screen->look));
}

Rect screen_half(const Screen *screen, Area area, int team)
{
    return column_of(screen_area(screen, area), team, 2);
}

Rect moved(Rect rect, int right, int down)
{
    return (Rect){rect.x + right, rect.y + down, rect.width, rect.height};
}

Rect column_of(Rect rect, int column, int columns)
{
    return (Rect){rect.x + rect.width * column / columns, rect.y, rect.width / columns, rect.height};
}

Rect row_of(Rect rect, int row, int rows)
{
    return (Rect){rect.x, rect.y + rect.height * row / rows, rect.width, rect.height / rows};
}

static Vec3 channels_of(uint32_t pixel)
{
    return (Vec3){(float)(pixel >> 16 & 0xff), (float)(pixel >> 8 & 0xff), (float)(pixel & 0xff)};
}

static float chroma_of(Vec3 rgb)
{
    return greater(rgb.x, greater(rgb.y, rgb.z)) - lesser(rgb.x, lesser(rgb.y, rgb.z));
}

static double hue_of(Vec3 rgb)
{
    return atan2(sqrt(3) * (rgb.y - rgb.z), 2 * rgb.x - rgb.y - rgb.z) * 180 / G_PI;
}

static float contrast(uint32_t a, uint32_t b)
{
    const Vec3 gap = vec3_sub(channels_of(a), channels_of(b));
    return greater(fabsf(gap.x), greater(fabsf(gap.y), fabsf(gap.z)));
}

static bool has_paint(uint32_t pixel, Colour paint)
{
    const Vec3 seen = channels_of(pixel), wanted = channels_of(paint);
    if (paint == PAINT_LIGHT)
        return lesser(seen.x, seen.y) >= LEAST_LIGHT;
    if (chroma_of(wanted) < LEAST_CHROMA)
        return contrast(pixel, paint) <= GREY_TOLERANCE;
    return chroma_of(seen) >= LEAST_CHROMA &&
           fabs(remainder(hue_of(seen) - hue_of(wanted), 360)) <= HUE_TOLERANCE_DEGREES;
}

/* Asking about a place that is not in the frame would make "nothing is there" true for the wrong reason. */
static Rect in_frame(const Screen *screen, Rect where)
{
    const Rect inside = rect_intersect(where, screen_area(screen, AREA_FRAME));
    cr_assert_gt(inside.width, 0, "that place is outside the frame");
    return inside;
}

int screen_count(const Screen *screen, Rect where, Colour paint)
{
    int count = 0;
    where = in_frame(screen, where);
    for (int y = where.y; y < where.y + where.height; y++)
        for (int x = where.x; x < where.x + where.width; x++)
            count += has_paint(pixel_at(screen->without_text, x, y), paint);
    return count;
}

bool screen_filled(const Screen *screen, Rect where, Colour paint)
{
    return 2 * screen_count(screen, where, paint) > where.width * where.height;
}

/* `paint` may be NULL for any. */
static Rect find_text(Screen *screen, Rect where, const char *text, const Colour *paint)
{
    if (!g_hash_table_contains(screen->with_text, text))
        g_hash_table_insert(screen->with_text, g_strdup(text), draw_with_only(screen, text));
    cairo_surface_t *image = g_hash_table_lookup(screen->with_text, text);
    Box box = BOX_EMPTY;
    where = in_frame(screen, where);
    for (int y = where.y; y < where.y + where.height; y++)
        for (int x = where.x; x < where.x + where.width; x++) {
            const uint32_t pixel = pixel_at(image, x, y), before = pixel_at(screen->without_text, x, y);
            if (pixel != before && contrast(pixel, before) >= LEAST_TEXT_CONTRAST &&
                (!paint || has_paint(pixel, *paint)))
                box = box_extend(box, (Vec3){(float)x, (float)y, 0});
        }
    return box_is_empty(box) ? (Rect){0} : rect_around(box.min.x, box.min.y, box.max.x + 1, box.max.y + 1);
}

Rect screen_find(Screen *screen, Rect where, const char *text)
{
    return find_text(screen, where, text, NULL);
}

bool screen_says(Screen *screen, Rect where, const char *text)
{
    return screen_find(screen, where, text).width > 0;
}

bool screen_says_in(Screen *screen, Rect where, const char *text, Colour paint)
{
    return find_text(screen, where, text, &paint).width > 0;
}

bool screen_row_says(Screen *screen, Rect where, const char *name, const char *text)
{
    const Rect found = screen_find(screen, where, name);
    cr_assert_gt(found.width, 0, "no row has \"%s\"", name);
    return screen_says(screen, (Rect){where.x, found.y, where.width, found.height}, text);
}
