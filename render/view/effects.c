#include "render/view/effects.h"

#define SMOKE_GROW_SECONDS 0.8
#define PATH_DOT_GAP 8.0
#define TRACER_LENGTH 110.0
enum { SMOKE_PUFFS = 9, PATH_MAX_DOTS = 400 };

static double progress_of(const Canvas *canvas, const SceneEffect *effect)
{
    return (canvas->scene->time - effect->life.from) / (effect->life.to - effect->life.from);
}

/* A world radius in marker units, in whole ones so that a slow zoom reuses sprites. */
static double marker_units(const Canvas *canvas, double radius)
{
    return round(radius * canvas->pane->scale / canvas->pen->marker_unit);
}

static void path_cloud(cairo_t *cr, double radius)
{
    path_circle(cr, 0, 0, radius * 0.75);
    for (int puff = 0; puff < SMOKE_PUFFS; puff++) {
        const double angle = 2 * G_PI * puff / SMOKE_PUFFS, size = radius * (0.33 + 0.06 * sin(puff * 2.4));
        path_circle(cr, (radius - size) * cos(angle), (radius - size) * sin(angle), size);
    }
}

static void draw_smoke(const Canvas *canvas, const SceneEffect *effect, Placement placement)
{
    const Theme *theme = canvas->pen->theme;
    const double now = canvas->scene->time;
    const double grown = 0.4 + 0.6 * fade_in(now - effect->life.from, SMOKE_GROW_SECONDS);
    const double radius = fmax(marker_units(canvas, effect->radius * 1.1 * grown), 4);
    placement.opacity *= fade_in(effect->life.to - now, SMOKE_FADE_SECONDS);
    marker_draw_arrow(canvas->pen, &placement, radius);
    cairo_t *cr = pen_marker(canvas->pen, KEY(radius, effect->side), placement.at, radius + 2,
                             0.82 * placement.opacity);
    if (!cr)
        return;
    path_cloud(cr, radius);
    stroke_with(cr, effect->side == SIDE_NONE ? COLOUR_INK : theme_side(theme, effect->side), 1, 3);
    cairo_pattern_t *shade = cairo_pattern_create_radial(-radius / 4, -radius / 4, 0, 0, 0, radius);
    add_colour_stop(shade, 0, theme->smoke, 1);
    add_colour_stop(shade, 1, colour_mix(theme->smoke, COLOUR_INK, 0.3), 1);
    cairo_set_source(cr, shade);
    path_cloud(cr, radius);
    cairo_fill(cr);
    cairo_pattern_destroy(shade);
}

static void draw_dot(Pen *pen, Vec2 at, Colour colour, double opacity)
{
    cairo_t *cr = pen_marker(pen, KEY(colour), at, 3, opacity);
    if (!cr)
        return;
    path_circle(cr, 0, 0, 2.7);
    fill_with(cr, COLOUR_INK, 0.6);
    path_circle(cr, 0, 0, 1.8);
    fill_with(cr, colour, 1);
}

/* Dots at even distances from the throw, so each stays where it first appeared. */
static void draw_path(const Canvas *canvas, const SceneEffect *effect, Colour colour, double opacity)
{
    const float gap = (float)(PATH_DOT_GAP * canvas->pen->marker_unit / canvas->pane->scale);
    float next = 0;
    int dots = 0;
    for (size_t i = 0; i < effect->path_count; i++) {
        const bool is_last = i + 1 == effect->path_count;
        const Vec3 from = effect->path[i].origin,
                   to = is_last ? effect->at.position : effect->path[i + 1].origin;
        const float length = vec2_distance(vec3_xy(from), vec3_xy(to));
        if (!is_last && (effect->path[i + 1].flags & POSE_CUT))
            continue;
        while (next < length && dots++ < PATH_MAX_DOTS) {
            draw_dot(canvas->pen, pane_point(canvas->pane, vec3_xy(vec3_lerp(from, to, next / length))),
                     colour, opacity);
            next += gap;
        }
        next -= length;
    }
}

static void draw_grenade(const Canvas *canvas, const SceneEffect *effect, const Placement *placement)
{
    const Colour colour = colour_mix(theme_side(canvas->pen->theme, effect->side), COLOUR_WHITE, 0.3);
    draw_path(canvas, effect, colour, placement->opacity);
    cairo_t *cr = pen_marker(canvas->pen, KEY(effect->weapon, colour), placement->at, 12, placement->opacity);
    if (!cr)
        return;
    path_circle(cr, 0, 0, 11);
    fill_with(cr, COLOUR_INK, 0.85);
    icon_draw(cr, icon_of_weapon(effect->weapon), 0, 0, 15, colour);
}

static void draw_burst(const Canvas *canvas, const SceneEffect *effect, const Placement *placement)
{
    const double progress = progress_of(canvas, effect), spread = 1 - pow(1 - progress, 3);
    const double radius =
        fmax(marker_units(canvas, effect->radius * (0.3 + 0.7 * spread)), 2) * canvas->pen->marker_unit;
    const Colour colour = effect->kind == EFFECT_FLASH ? COLOUR_WHITE : COLOUR_FIRE;
    const double x = roundf(placement->at.x), y = roundf(placement->at.y);
    const Rect place = rect_around(x - radius - 2, y - radius - 2, x + radius + 2, y + radius + 2);
    cairo_t *cr = stack_fleeting(canvas->pen->stack, KEY(radius, colour), place,
                                 placement->opacity * (1 - progress * progress));
    if (!cr)
        return;
    cairo_translate(cr, x - place.x, y - place.y);
    path_circle(cr, 0, 0, radius);
    set_colour(cr, colour, 0.45);
    cairo_fill_preserve(cr);
    stroke_with(cr, colour, 1, fmin(2.5 * canvas->pen->marker_unit, 4));
    icon_draw(cr, ICON_BLAST, 0, 0, radius * 1.1, colour_mix(colour, COLOUR_WHITE, 0.7));
}

static void draw_shot(const Canvas *canvas, const SceneEffect *effect, const Placement *placement)
{
    const Vec2 from = placement->at, end = pane_point(canvas->pane, vec3_xy(effect->to.position));
    const float share =
        lesser((float)(TRACER_LENGTH * canvas->pen->marker_unit) / greater(vec2_distance(from, end), 1), 1);
    const Vec2 to = {from.x + (end.x - from.x) * share, from.y + (end.y - from.y) * share};
    pen_line(canvas->pen, from, to, 0xffeaa6, 1.8, 0.9 * placement->opacity);
}

static void draw_kill_line(const Canvas *canvas, const SceneEffect *effect)
{
    Placement killer, victim;
    const bool shows_killer = pane_place(canvas->panes, canvas->pane, effect->at, &killer);
    const bool shows_victim = pane_place(canvas->panes, canvas->pane, effect->to, &victim);
    const double opacity = fmax(shows_killer ? killer.opacity : 0, shows_victim ? victim.opacity : 0);
    pen_line(canvas->pen, killer.at, victim.at, theme_side(canvas->pen->theme, effect->side), 3,
             opacity * fade_in(1 - progress_of(canvas, effect), 0.5));
}

void effect_draw(const Canvas *canvas, const SceneEffect *effect)
{
    Placement placement;
    if (effect->kind == EFFECT_KILL_LINE)
        draw_kill_line(canvas, effect);
    else if (!pane_place(canvas->panes, canvas->pane, effect->at, &placement) || placement.echo)
        return;
    else if (effect->kind == EFFECT_SMOKE)
        draw_smoke(canvas, effect, placement);
    else if (effect->kind == EFFECT_GRENADE)
        draw_grenade(canvas, effect, &placement);
    else if (effect->kind != EFFECT_SHOT)
        draw_burst(canvas, effect, &placement);
    else
        draw_shot(canvas, effect, &placement);
}
