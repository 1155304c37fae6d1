#include "render/view/pane.h"

/* Whoever is not covered is repeated in an inset only well inside it, not cut by its edge. */
#define ECHO_MARGIN_UNITS 64.0

Pane pane_looking_at(Rect rect, Vec2 centre, double scale, double up_degrees)
{
    Pane pane = {.rect = rect, .scale = scale, .layer = NO_LAYER};
    cairo_matrix_init_translate(&pane.to_screen, rect_centre(rect).x, rect_centre(rect).y);
    cairo_matrix_scale(&pane.to_screen, scale, -scale);
    cairo_matrix_rotate(&pane.to_screen, (90 - up_degrees) * G_PI / 180);
    cairo_matrix_translate(&pane.to_screen, -centre.x, -centre.y);
    return pane;
}

Vec2 pane_point(const Pane *pane, Vec2 world)
{
    double x = world.x, y = world.y;
    cairo_matrix_transform_point(&pane->to_screen, &x, &y);
    return (Vec2){(float)x, (float)y};
}

Rect pane_rect_of(const Pane *pane, Box box)
{
    Box around = BOX_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        const Vec2 at =
            pane_point(pane, (Vec2){corner % 2 ? box.max.x : box.min.x, corner / 2 ? box.max.y : box.min.y});
        around = box_extend(around, (Vec3){at.x, at.y, 0});
    }
    return rect_around(around.min.x, around.min.y, around.max.x, around.max.y);
}

static bool inset_shows(const Pane *inset, Spot spot)
{
    return inset->layer == spot.layer &&
           rect_contains(inset->rect, pane_point(inset, vec3_xy(spot.position)));
}

static void place_among_floors(const Panes *panes, Spot spot, Placement *placement)
{
    if (!layer_cover_hides(panes->cover, spot)) {
        placement->arrow = layer_cover_is_roof(panes->cover, spot);
        return;
    }
    for (size_t i = 1; i < panes->count; i++)
        placement->echo |= inset_shows(&panes->list[i], spot);
    placement->covered = !placement->echo;
    placement->arrow = -1;
    if (placement->echo)
        placement->opacity = OTHER_LAYER_OPACITY;
}

bool pane_place(const Panes *panes, const Pane *pane, Spot spot, Placement *placement)
{
    *placement = (Placement){.at = pane_point(pane, vec3_xy(spot.position)), .opacity = 1};
    if (pane->is_inset) {
        placement->echo = !layer_cover_hides(panes->cover, spot);
        const Rect inner = rect_inset(pane->rect, ECHO_MARGIN_UNITS * pane->scale);
        return inset_shows(pane, spot) && (!placement->echo || rect_contains(inner, placement->at));
    }
    if (panes->cover) {
        place_among_floors(panes, spot, placement);
    } else if (pane->layer != NO_LAYER && spot.layer != NO_LAYER && spot.layer != pane->layer) {
        placement->opacity = OTHER_LAYER_OPACITY;
        placement->arrow = spot.layer > pane->layer ? 1 : -1;
    }
    return true;
}

void pane_hold_at_rim(const Pane *pane, double margin, Placement *placement)
{
    const Vec2 centre = rect_centre(pane->rect);
    const double x = placement->at.x - centre.x, y = placement->at.y - centre.y;
    const double across = fabs(x) / fmax(pane->rect.width / 2.0 - margin, 1);
    const double down = fabs(y) / fmax(pane->rect.height / 2.0 - margin, 1);
    const double beyond = pane->is_round ? hypot(across, down) : fmax(across, down);
    placement->at_rim = pane->holds_at_rim && beyond > 1;
    if (placement->at_rim)
        placement->at = (Vec2){(float)(centre.x + x / beyond), (float)(centre.y + y / beyond)};
}
