#include "web/overlay/live_picture.h"

#include "render/pixels.h"
#include "render/png.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

enum { DAMAGE_KEPT = 32, PATCH_HEADER_WORDS = 4, RECT_HEADER_WORDS = 4 };

struct LivePicture {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    cairo_surface_t *image;
    GBytes *state;
    uint32_t version;
    cairo_region_t *damage[DAMAGE_KEPT]; /* what each of the latest versions changed, by version */
};

static cairo_rectangle_int_t bounds_of(cairo_surface_t *image)
{
    return (cairo_rectangle_int_t){0, 0, cairo_image_surface_get_width(image),
                                   cairo_image_surface_get_height(image)};
}

LivePicture *live_picture_new(int width, int height)
{
    LivePicture *picture = g_new0(LivePicture, 1);
    pthread_mutex_init(&picture->lock, NULL);
    pthread_cond_init(&picture->changed, NULL);
    picture->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    picture->state = g_bytes_new_static("{}", 2);
    picture->version = g_random_int(); /* so that a viewer who outlives a restart gets a whole picture */
    const cairo_rectangle_int_t all = bounds_of(picture->image);
    for (size_t i = 0; i < DAMAGE_KEPT; i++)
        picture->damage[i] = cairo_region_create_rectangle(&all);
    return picture;
}

void live_picture_free(LivePicture *picture)
{
    if (!picture)
        return;
    for (size_t i = 0; i < DAMAGE_KEPT; i++)
        cairo_region_destroy(picture->damage[i]);
    cairo_surface_destroy(picture->image);
    g_bytes_unref(picture->state);
    pthread_cond_destroy(&picture->changed);
    pthread_mutex_destroy(&picture->lock);
    g_free(picture);
}

static void copy_rect(cairo_surface_t *from, cairo_rectangle_int_t rect, uint32_t *to, size_t to_width)
{
    for (int y = 0; y < rect.height; y++)
        memcpy(to + (size_t)y * to_width, image_row(from, rect.y + y) + rect.x,
               (size_t)rect.width * sizeof *to);
}

static void copy_region(cairo_surface_t *from, const cairo_region_t *region, cairo_surface_t *to)
{
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(to);
    const size_t width = (size_t)cairo_image_surface_get_stride(to) / sizeof *pixels;
    for (int i = 0; i < cairo_region_num_rectangles(region); i++) {
        cairo_rectangle_int_t rect;
        cairo_region_get_rectangle(region, i, &rect);
        copy_rect(from, rect, pixels + (size_t)rect.y * width + rect.x, width);
    }
}

void live_picture_show(LivePicture *picture, PaintedFrame frame, GBytes *state)
{
    const cairo_rectangle_int_t all = bounds_of(picture->image);
    cairo_region_t *damage = cairo_region_copy(frame.damage);
    cairo_region_intersect_rectangle(damage, &all);
    pthread_mutex_lock(&picture->lock);
    g_bytes_unref(picture->state);
    picture->state = state;
    if (!cairo_region_is_empty(damage)) {
        copy_region(frame.image, damage, picture->image);
        cairo_region_t **slot = &picture->damage[++picture->version % DAMAGE_KEPT];
        cairo_region_destroy(*slot);
        *slot = cairo_region_reference(damage);
        pthread_cond_broadcast(&picture->changed);
    }
    pthread_mutex_unlock(&picture->lock);
    cairo_region_destroy(damage);
}

static cairo_region_t *damage_since(const LivePicture *picture, uint32_t seen)
{
    const cairo_rectangle_int_t all = bounds_of(picture->image);
    if (picture->version - seen > DAMAGE_KEPT)
        return cairo_region_create_rectangle(&all);
    cairo_region_t *damage = cairo_region_create();
    while (seen != picture->version)
        cairo_region_union(damage, picture->damage[++seen % DAMAGE_KEPT]);
    return damage;
}

/* With the numbers and pixels still as they are in memory. */
static GArray *cut_patch(const LivePicture *picture, const cairo_region_t *damage)
{
    const cairo_rectangle_int_t all = bounds_of(picture->image);
    const int count = cairo_region_num_rectangles(damage);
    const uint32_t header[PATCH_HEADER_WORDS] = {picture->version, all.width, all.height, count};
    GArray *words =
        g_array_append_vals(g_array_new(false, false, sizeof(uint32_t)), header, PATCH_HEADER_WORDS);
    for (int i = 0; i < count; i++) {
        cairo_rectangle_int_t rect;
        cairo_region_get_rectangle(damage, i, &rect);
        const uint32_t place[RECT_HEADER_WORDS] = {rect.x, rect.y, rect.width, rect.height};
        const guint first = g_array_append_vals(words, place, RECT_HEADER_WORDS)->len;
        g_array_set_size(words, first + (guint)(rect.width * rect.height));
        copy_rect(picture->image, rect, &g_array_index(words, uint32_t, first), (size_t)rect.width);
    }
    return words;
}

static uint32_t *numbers_to_wire(uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words[i] = GUINT32_TO_LE(words[i]);
    return words + count;
}

static uint32_t *pixels_to_wire(uint32_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t argb = straight_alpha(pixels[i]);
        pixels[i] = GUINT32_TO_BE(argb << 8 | argb >> 24);
    }
    return pixels + count;
}

static GBytes *patch_to_wire(GArray *words)
{
    const size_t count = words->len;
    uint32_t *all = (uint32_t *)g_array_free(words, false);
    for (uint32_t *rect = numbers_to_wire(all, PATCH_HEADER_WORDS); rect < all + count;) {
        const size_t pixels = (size_t)rect[2] * rect[3];
        rect = pixels_to_wire(numbers_to_wire(rect, RECT_HEADER_WORDS), pixels);
    }
    return g_bytes_new_take(all, count * sizeof *all);
}

GBytes *live_picture_patch(LivePicture *picture, uint32_t seen, double wait_seconds)
{
    const gint64 limit = g_get_real_time() + (gint64)(wait_seconds * G_USEC_PER_SEC);
    const struct timespec deadline = {limit / G_USEC_PER_SEC, (long)(limit % G_USEC_PER_SEC) * 1000};
    pthread_mutex_lock(&picture->lock);
    while (picture->version == seen &&
           pthread_cond_timedwait(&picture->changed, &picture->lock, &deadline) == 0)
        continue;
    cairo_region_t *damage = damage_since(picture, seen);
    GArray *words = cairo_region_is_empty(damage) ? NULL : cut_patch(picture, damage);
    pthread_mutex_unlock(&picture->lock);
    cairo_region_destroy(damage);
    return words ? patch_to_wire(words) : NULL;
}

GBytes *live_picture_png(LivePicture *picture)
{
    const cairo_rectangle_int_t all = bounds_of(picture->image);
    cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, all.width, all.height);
    pthread_mutex_lock(&picture->lock);
    copy_rect(picture->image, all, (uint32_t *)cairo_image_surface_get_data(copy), (size_t)all.width);
    pthread_mutex_unlock(&picture->lock);
    GBytes *png = image_to_png(copy);
    cairo_surface_destroy(copy);
    return png;
}

GBytes *live_picture_state(LivePicture *picture)
{
    pthread_mutex_lock(&picture->lock);
    GBytes *state = g_bytes_new(g_bytes_get_data(picture->state, NULL), g_bytes_get_size(picture->state));
    pthread_mutex_unlock(&picture->lock);
    return state;
}
