#include "render/view/banner_place.h"

/* Kept free around a site, so that its letter and those who stand at its edge show too. */
#define SITE_MARGIN 20.0

/* Shares of the way across and down the map's area, in order of preference. */
static const Vec2 PLACES[] = {{0.5F, 0}, {0.5F, 1},     {0, 0},        {1, 0},      {0, 1},
                              {1, 1},    {0.5F, 0.25F}, {0.5F, 0.75F}, {0.5F, 0.5F}};

static int sites_covered(const Viewport *viewport, const Panes *panes, Rect banner)
{
    const Rect reach = rect_inset(banner, -SITE_MARGIN * look_unit(viewport->look));
    int pixels = 0;
    for (const Pane *pane = panes->list; pane < panes->list + panes->count; pane++)
        for (size_t i = 0; i < viewport->stage->zone_count; i++) {
            const Zone *zone = &viewport->stage->zones[i];
            Placement placement;
            if (!viewport_place_zone(viewport, panes, pane, zone, &placement))
                continue;
            const Rect site = rect_intersect(pane_rect_of(pane, zone->bounds), pane->rect);
            const Rect covered = rect_intersect(site, reach);
            pixels += covered.width * covered.height;
        }
    return pixels;
}

Rect banner_place(const Viewport *viewport, const Panes *panes)
{
    const Rect usual = viewport->hud.banner, area = viewport->hud.map;
    const int margin = usual.y - area.y;
    Rect best = usual;
    int least = G_MAXINT;
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES) && least > 0; i++) {
        const Rect banner = rect_of(area.x + (double)PLACES[i].x * (area.width - usual.width),
                                    usual.y + (double)PLACES[i].y * (area.height - 2 * margin - usual.height),
                                    usual.width, usual.height);
        const int covered = sites_covered(viewport, panes, banner);
        if (covered < least) {
            best = banner;
            least = covered;
        }
    }
    return best;
}
