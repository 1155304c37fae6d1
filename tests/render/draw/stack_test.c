#include "render/draw/coverage.h"
#include "render/draw/resample.h"
#include "render/draw/stack.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>

enum { SIZE = 96, BLOBS = 12 };

typedef struct {
    Rect place;
    Colour colour;
    float opacity;
    bool fleeting;
} Blob;

static PaintedFrame paint(Stack *stack, const Blob *blobs, size_t count)
{
    stack_fill(stack, (Rect){0, 0, SIZE, SIZE}, 0xff203040);
    for (size_t i = 0; i < count; i++) {
        cairo_t *cr = (blobs[i].fleeting ? stack_fleeting : stack_sprite)(stack, KEY(blobs[i].colour),
                                                                          blobs[i].place, blobs[i].opacity);
        if (!cr)
            continue;
        path_rounded(cr, 0, 0, blobs[i].place.width, blobs[i].place.height, 9);
        fill_with(cr, blobs[i].colour, 0.7);
    }
    return stack_finish(stack);
}

static Blob random_blob(GRand *random)
{
    return (Blob){{g_rand_int_range(random, -20, SIZE), g_rand_int_range(random, -20, SIZE),
                   8 * g_rand_int_range(random, 1, 5), 24},
                  theme_series((size_t)g_rand_int_range(random, 0, 3)),
                  (float)g_rand_int_range(random, 0, 4) / 3.0F,
                  g_rand_boolean(random)};
}

Test(stack, any_change_or_reordering_gives_the_same_pixels_as_a_fresh_stack)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    Blob blobs[BLOBS];
    for (int i = 0; i < BLOBS; i++)
        blobs[i] = random_blob(random);
    Stack *running = stack_new(SIZE, SIZE);
    for (int frame = 0; frame < 400; frame++) {
        const int a = g_rand_int_range(random, 0, BLOBS), b = g_rand_int_range(random, 0, BLOBS);
        const Blob moved = frame % 3 ? blobs[a] : random_blob(random);
        blobs[a] = blobs[b];
        blobs[b] = frame % 7 ? moved : blobs[a];
        const size_t count = (size_t)g_rand_int_range(random, BLOBS - 2, BLOBS + 1);
        Stack *fresh = stack_new(SIZE, SIZE);
        cr_assert_eq(pixels_differing(paint(running, blobs, count).image, paint(fresh, blobs, count).image),
                     0, "frame %d", frame);
        stack_free(fresh);
    }
    stack_free(running);
}

Test(stack, damage_is_only_where_something_changed_and_on_even_pixels)
{
    Blob blobs[] = {{{5, 7, 9, 9}, COLOUR_WHITE, 1, false}, {{60, 60, 20, 20}, COLOUR_WHITE, 1, false}};
    Stack *stack = stack_new(SIZE, SIZE);
    paint(stack, blobs, 2);
    cr_assert(cairo_region_is_empty(paint(stack, blobs, 2).damage));
    blobs[0].place.x = 6;
    Rect extents;
    cairo_region_get_extents(paint(stack, blobs, 2).damage, &extents);
    cr_assert_arr_eq(&extents, (&(Rect){4, 6, 12, 10}), sizeof extents);
    stack_free(stack);
}

enum { PANE_SIZE = 400 };

typedef void ImageLayer(Stack *stack, Key key, Resampling resampling, Rect place);

/* An image under a large sprite with a round hole, as in the follow view. */
static PaintedFrame paint_pane(Stack *stack, ImageLayer *lay, Resampling resampling, int hole_radius)
{
    const Rect pane = {3, 5, PANE_SIZE - 9, PANE_SIZE - 9};
    stack_fill(stack, (Rect){0, 0, PANE_SIZE, PANE_SIZE}, 0xff203040);
    lay(stack, KEY(0), resampling, pane);
    cairo_t *cr = hole_radius ? stack_sprite(stack, KEY(hole_radius), pane, 1) : NULL;
    if (cr) {
        cairo_rectangle(cr, 0, 0, pane.width, pane.height);
        path_circle(cr, pane.width / 2.0, pane.height / 2.0, hole_radius);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
        fill_with(cr, COLOUR_WHITE, 1);
    }
    return stack_finish(stack);
}

Test(stack, a_moving_image_gives_the_same_pixels_as_a_still_one_however_it_and_its_cover_change)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    Resampling from = {.image = smooth_image(), .fill = 0xb0102030};
    coverage_fill_void(from.image, from.fill);
    Stack *running = stack_new(PANE_SIZE, PANE_SIZE);
    for (int frame = 0; frame < 150; frame++) {
        if (frame % 4 != 3) {
            const double scale = frame % 4 ? g_rand_double_range(random, 0.15, 1.7) : 1;
            cairo_matrix_init_scale(&from.to_image, scale, scale);
            cairo_matrix_rotate(&from.to_image, frame % 4 ? g_rand_double_range(random, 0, 7) : 0);
            cairo_matrix_translate(&from.to_image, -g_rand_double_range(random, 0, PANE_SIZE),
                                   -g_rand_double_range(random, 0, PANE_SIZE));
        }
        const int hole_radius = frame / 3 % 3 * 90;
        Stack *fresh = stack_new(PANE_SIZE, PANE_SIZE);
        cr_assert_eq(pixels_differing(paint_pane(running, stack_moving_image, from, hole_radius).image,
                                      paint_pane(fresh, stack_image, from, hole_radius).image),
                     0, "frame %d", frame);
        stack_free(fresh);
    }
    stack_free(running);
    cairo_surface_destroy(from.image);
}

Test(stack, a_moving_image_does_no_damage_in_its_void_or_under_its_cover)
{
    Resampling from = {.image = smooth_image(), .to_image = {.xx = 1, .yy = 1, .x0 = -170, .y0 = -170}};
    coverage_fill_void(from.image, from.fill);
    Stack *stack = stack_new(PANE_SIZE, PANE_SIZE);
    paint_pane(stack, stack_moving_image, from, 90);
    from.to_image.x0 = from.to_image.y0 = 0; /* from the hole to under the cover */
    const cairo_region_t *damage = paint_pane(stack, stack_moving_image, from, 90).damage;
    cr_assert(cairo_region_contains_point(damage, 200, 194));
    cr_assert_not(cairo_region_contains_point(damage, 130, 194) ||
                  cairo_region_contains_point(damage, 30, 24));
    stack_free(stack);
    cairo_surface_destroy(from.image);
}
