#include "render/draw/text.h"

#include <pango/pangocairo.h>

#define FONT_FAMILIES "Inter, DejaVu Sans, WenQuanYi Micro Hei, sans-serif"
#define CAP_HEIGHT_SHARE 0.727
enum { SHAPED_TEXTS_MAX = 2048 };

/* Text is shaped at this size and then scaled, because Pango searches all fonts anew for each size. */
#define SHAPING_PIXELS 64.0

struct Typesetter {
    PangoFontMap *fonts;
    PangoContext *context;
    GHashTable *shaped; /* style and text to PangoLayout */
};

Typesetter *typesetter_new(void)
{
    Typesetter *typesetter = g_new(Typesetter, 1);
    typesetter->fonts = pango_cairo_font_map_new();
    typesetter->context = pango_font_map_create_context(typesetter->fonts);
    typesetter->shaped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);

    /* The desktop's font settings must not reach a video. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(typesetter->context, FALSE);
    return typesetter;
}

void typesetter_free(Typesetter *typesetter)
{
    if (!typesetter)
        return;
    g_hash_table_unref(typesetter->shaped);
    g_object_unref(typesetter->context);
    g_object_unref(typesetter->fonts);
    g_free(typesetter);
}

/* Figures of one width keep a running clock still. */
static void use_tabular_figures(PangoLayout *layout)
{
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
}

static double scale_of(TextStyle style)
{
    return fmax(style.size, 1) / SHAPING_PIXELS;
}

/* `max_width` is in Pango's units; -1 for no limit. */
static PangoLayout *shape(const Typesetter *typesetter, const char *text, Weight weight, int max_width)
{
    PangoLayout *layout = pango_layout_new(typesetter->context);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, FONT_FAMILIES);
    pango_font_description_set_weight(font, (PangoWeight)weight);
    pango_font_description_set_absolute_size(font, SHAPING_PIXELS * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    if (strchr(text, ':'))
        use_tabular_figures(layout);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_width(layout, max_width);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static PangoLayout *shaped(Typesetter *typesetter, const char *text, TextStyle style)
{
    const int max_width =
        style.max_width == 0 ? -1 : (int)lround(fmax(style.max_width, 1) / scale_of(style) * PANGO_SCALE);
    char *key = g_strdup_printf("%d %d %s", style.weight, max_width, text);
    PangoLayout *layout = g_hash_table_lookup(typesetter->shaped, key);
    if (layout) {
        g_free(key);
        return layout;
    }
    if (g_hash_table_size(typesetter->shaped) >= SHAPED_TEXTS_MAX)
        g_hash_table_remove_all(typesetter->shaped);
    layout = shape(typesetter, text, style.weight, max_width);
    g_hash_table_insert(typesetter->shaped, key, layout);
    return layout;
}

static double layout_width(PangoLayout *layout, TextStyle style)
{
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    return width * scale_of(style) / PANGO_SCALE;
}

double text_width(Typesetter *typesetter, const char *text, TextStyle style)
{
    return layout_width(shaped(typesetter, text, style), style);
}

double text_size_to_fit(Typesetter *typesetter, const char *text, TextStyle style, double room, double least)
{
    const double fitting = floor(style.size * room / fmax(text_width(typesetter, text, style), 1));
    return CLAMP(fitting, least, style.size);
}

double text_draw(Typesetter *typesetter, cairo_t *cr, const char *text, TextStyle style, double x, double y)
{
    PangoLayout *layout = shaped(typesetter, text, style);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    const double width = layout_width(layout, style);
    const double left = x - width * style.align / ALIGN_RIGHT;
    const double baseline = y + style.size * CAP_HEIGHT_SHARE / 2;

    /* Outlines, unlike cached glyph images, sit on fractions of a pixel and look alike in every frame. */
    cairo_new_path(cr);
    cairo_move_to(cr, left, baseline);
    cairo_save(cr);
    cairo_scale(cr, scale_of(style), scale_of(style));
    pango_cairo_layout_line_path(cr, line);
    cairo_restore(cr);
    if (style.halo > 0) {
        set_colour(cr, COLOUR_INK, 0.88);
        cairo_set_line_width(cr, 2 * style.halo);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        cairo_stroke_preserve(cr);
    }
    set_colour(cr, style.colour, 1);
    cairo_fill(cr);
    return width;
}
