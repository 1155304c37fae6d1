/* The first half of the plain pipeline; ffmpeg is the second. It reads no demo and draws no panels, so the
 * comparison is in its favour. */
#include "scripts/bench/baseline.h"

#include <cairo.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum { MARKER_COUNT = 10, DOT_PIXELS = 9, CONE_PIXELS = 36, NAME_PIXELS = 13 };

#define STEP_PIXELS 1.5 /* a running player's, in one frame */

static void paint_marker(cairo_t *cr, int marker, int frame, int width, int height)
{
    const double orbit = height * (0.1 + 0.03 * marker);
    const double angle = marker * G_PI * 0.7 + frame * STEP_PIXELS / orbit;
    cairo_save(cr);
    cairo_translate(cr, width / 2.0 + orbit * cos(angle), height / 2.0 + orbit * sin(angle));
    cairo_move_to(cr, 0, 0);
    cairo_arc(cr, 0, 0, CONE_PIXELS, angle + G_PI_4, angle + 3 * G_PI_4);
    cairo_set_source_rgba(cr, 1, 1, 1, 0.3);
    cairo_fill(cr);
    cairo_arc(cr, 0, 0, DOT_PIXELS, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, marker % 2, 0.6, 1 - marker % 2);
    cairo_fill_preserve(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_stroke(cr);
    cairo_move_to(cr, -2 * DOT_PIXELS, -2 * DOT_PIXELS);
    cairo_show_text(cr, "marker");
    cairo_new_path(cr);
    cairo_restore(cr);
}

int paint_plainly(const char *picture_path, int frame_count)
{
    cairo_surface_t *picture = cairo_image_surface_create_from_png(picture_path);
    const int width = cairo_image_surface_get_width(picture);
    const int height = cairo_image_surface_get_height(picture);
    cairo_surface_t *canvas = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cr = cairo_create(canvas);
    cairo_set_font_size(cr, NAME_PIXELS);
    bool going = cairo_surface_status(picture) == CAIRO_STATUS_SUCCESS;
    for (int frame = 0; going && frame < frame_count; frame++) {
        cairo_set_source_surface(cr, picture, 0, 0);
        cairo_paint(cr);
        for (int marker = 0; marker < MARKER_COUNT; marker++)
            paint_marker(cr, marker, frame, width, height);
        cairo_surface_flush(canvas);
        going = fwrite(cairo_image_surface_get_data(canvas),
                       (size_t)cairo_image_surface_get_stride(canvas) * height, 1, stdout) == 1;
    }
    cairo_destroy(cr);
    cairo_surface_destroy(canvas);
    cairo_surface_destroy(picture);
    return going ? 0 : 1;
}
