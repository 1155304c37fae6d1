#include "render/hud/logo.h"

#include "render/draw/shapes.h"
#include "render/pixels.h"

#define LONGEST_SIDE_PIXELS 640.0
/* A dark outline or shield around a bright mark needs no plate. */
#define SHOWING_MIN_SHARE 0.4
#define PLATE_MARGIN_SHARE 0.14
enum { INKED_MIN_ALPHA = 24, SHOWING_MIN_CONTRAST = 48 };

typedef struct {
    Rect inked;
    double showing_share;
} Survey;

static int brightness(uint32_t pixel)
{
    return (int)((pixel >> 16 & 0xff) * 30 + (pixel >> 8 & 0xff) * 59 + (pixel & 0xff) * 11) / 100;
}

static Survey survey(cairo_surface_t *image, Colour ground)
{
    const int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
    int left = width, right = 0, top = height, bottom = 0;
    double inked = 0, showing = 0;
    for (int y = 0; y < height; y++) {
        const uint32_t *row = image_row(image, y);
        for (int x = 0; x < width; x++) {
            if (row[x] >> 24 < INKED_MIN_ALPHA)
                continue;
            left = MIN(left, x);
            right = MAX(right, x + 1);
            top = MIN(top, y);
            bottom = y + 1;
            inked++;
            showing += ABS(brightness(straight_alpha(row[x])) - brightness(ground)) >= SHOWING_MIN_CONTRAST;
        }
    }
    return inked > 0 ? (Survey){{left, top, right - left, bottom - top}, showing / inked}
                     : (Survey){{0, 0, width, height}, 1};
}

/* In ARGB32, whatever the file's depth. */
static cairo_surface_t *reduced(cairo_surface_t *image)
{
    const double width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
    const double scale = fmin(LONGEST_SIDE_PIXELS / fmax(width, height), 1);
    const Rect size = rect_of(0, 0, width * scale, height * scale);
    cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height);
    cairo_t *cr = cairo_create(copy);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_flush(copy);
    return copy;
}

cairo_surface_t *logo_prepare(cairo_surface_t *image, Colour ground)
{
    cairo_surface_t *small = reduced(image);
    const Survey found = survey(small, ground);
    const Rect inked = found.inked;
    const bool needs_plate = found.showing_share < SHOWING_MIN_SHARE;
    const int margin = needs_plate ? (int)ceil(PLATE_MARGIN_SHARE * sqrt(inked.width * inked.height)) : 0;
    const int width = inked.width + 2 * margin, height = inked.height + 2 * margin;
    cairo_surface_t *logo = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(logo);
    if (needs_plate) {
        path_rounded(cr, 0, 0, width, height, margin);
        fill_with(cr, colour_ink_on(ground), 1);
    }
    cairo_set_source_surface(cr, small, margin - inked.x, margin - inked.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(small);
    return logo;
}

static double scale_in(cairo_surface_t *logo, Vec2 box)
{
    return fmin((double)box.x / cairo_image_surface_get_width(logo),
                (double)box.y / cairo_image_surface_get_height(logo));
}

double logo_width(cairo_surface_t *logo, Vec2 box)
{
    return logo ? cairo_image_surface_get_width(logo) * scale_in(logo, box) : 0;
}

void logo_draw(cairo_t *cr, cairo_surface_t *logo, Vec2 box, double x, double y)
{
    if (!logo)
        return;
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, scale_in(logo, box), scale_in(logo, box));
    cairo_set_source_surface(cr, logo, -cairo_image_surface_get_width(logo) / 2.0,
                             -cairo_image_surface_get_height(logo) / 2.0);
    cairo_paint(cr);
    cairo_restore(cr);
}
