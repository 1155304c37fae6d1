#include "render/draw/stack.h"

#include "render/draw/resample.h"

#include <pixman.h>

enum { CACHE_MAX_BYTES = 12 << 20, SPRITE_OVERHEAD_BYTES = 1024, OPAQUE = 255 };

typedef struct {
    Key key;
    cairo_surface_t *surface;
    pixman_image_t *image;
    uint64_t last_frame;
    bool fleeting, erases;
} Sprite;

typedef struct {
    Key key; /* of the look, the place and the opacity */
    Rect place, visible;
    Sprite *sprite;
    uint8_t opacity;
    Resampling resampling; /* if there is no sprite */
} Placement;

struct Stack {
    Rect whole, clip;
    cairo_surface_t *frame;
    pixman_image_t *target;
    cairo_region_t *damage;
    GArray *placements, *last_placements;
    GHashTable *sprites;
    size_t added_bytes; /* since the cache was last trimmed */
    uint64_t frame_number;
    cairo_t *drawing;
};

static Key stir(Key key, uint64_t bits)
{
    key = (key ^ bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (key ^ key >> 29) + 1;
}

Key key_numbers(Key key, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        key = stir(key, bits);
    }
    return key;
}

Key key_text(Key key, const char *text)
{
    for (; text && *text; text++)
        key = stir(key, (uint8_t)*text);
    return stir(key, 0);
}

static pixman_image_t *wrap(cairo_surface_t *surface)
{
    return pixman_image_create_bits(
        PIXMAN_a8r8g8b8, cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface),
        (uint32_t *)cairo_image_surface_get_data(surface), cairo_image_surface_get_stride(surface));
}

static void sprite_free(Sprite *sprite)
{
    pixman_image_unref(sprite->image);
    cairo_surface_destroy(sprite->surface);
    g_free(sprite);
}

static void placement_clear(Placement *placement)
{
    cairo_surface_destroy(placement->resampling.image);
}

static GArray *placements_new(void)
{
    GArray *placements = g_array_new(FALSE, FALSE, sizeof(Placement));
    g_array_set_clear_func(placements, (GDestroyNotify)placement_clear);
    return placements;
}

Stack *stack_new(int width, int height)
{
    Stack *stack = g_new0(Stack, 1);
    stack->whole = stack->clip = (Rect){0, 0, width, height};
    stack->frame = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    stack->target = wrap(stack->frame);
    stack->placements = placements_new();
    stack->last_placements = placements_new();
    stack->sprites = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)sprite_free);
    return stack;
}

void stack_free(Stack *stack)
{
    cairo_destroy(stack->drawing);
    g_array_unref(stack->placements);
    g_array_unref(stack->last_placements);
    g_hash_table_unref(stack->sprites);
    cairo_region_destroy(stack->damage);
    pixman_image_unref(stack->target);
    cairo_surface_destroy(stack->frame);
    g_free(stack);
}

void stack_clip(Stack *stack, const Rect *clip)
{
    stack->clip = clip ? rect_intersect(*clip, stack->whole) : stack->whole;
}

static Placement *add_placement(Stack *stack, Key key, Rect place, double opacity)
{
    g_clear_pointer(&stack->drawing, cairo_destroy);
    Placement placement = {.place = place,
                           .visible = rect_intersect(place, stack->clip),
                           .opacity = (uint8_t)lround(CLAMP(opacity, 0, 1) * OPAQUE)};
    if (placement.visible.width == 0 || placement.opacity == 0)
        return NULL;
    placement.key = KEY_WITH(key, place.x, place.y, placement.visible.x, placement.visible.y,
                             placement.visible.width, placement.visible.height, placement.opacity);
    g_array_append_val(stack->placements, placement);
    return &g_array_index(stack->placements, Placement, stack->placements->len - 1);
}

static Sprite *sprite_new(Stack *stack, Key key, Rect place, bool fleeting)
{
    Sprite *sprite = g_new(Sprite, 1);
    *sprite = (Sprite){.key = key, .fleeting = fleeting};
    sprite->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, place.width, place.height);
    sprite->image = wrap(sprite->surface);
    if (!fleeting)
        stack->added_bytes +=
            (size_t)place.width * (size_t)place.height * sizeof(uint32_t) + SPRITE_OVERHEAD_BYTES;
    g_hash_table_insert(stack->sprites, &sprite->key, sprite);
    return sprite;
}

static cairo_t *add_sprite(Stack *stack, Key look, Rect place, double opacity, bool fleeting)
{
    const Key key = KEY_WITH(look, place.width, place.height);
    Placement *placement = add_placement(stack, key, place, opacity);
    if (!placement)
        return NULL;
    placement->sprite = g_hash_table_lookup(stack->sprites, &key);
    if (!placement->sprite) {
        placement->sprite = sprite_new(stack, key, place, fleeting);
        stack->drawing = cairo_create(placement->sprite->surface);
    }
    placement->sprite->last_frame = stack->frame_number;
    return stack->drawing;
}

cairo_t *stack_sprite(Stack *stack, Key key, Rect place, double opacity)
{
    return add_sprite(stack, key, place, opacity, false);
}

cairo_t *stack_fleeting(Stack *stack, Key key, Rect place, double opacity)
{
    return add_sprite(stack, key, place, opacity, true);
}

cairo_t *stack_eraser(Stack *stack, Key key, Rect place)
{
    cairo_t *cr = add_sprite(stack, key, place, 1, false);
    if (cr)
        g_array_index(stack->placements, Placement, stack->placements->len - 1).sprite->erases = true;
    return cr;
}

void stack_image(Stack *stack, Key key, cairo_surface_t *image, const cairo_matrix_t *to_image, Rect place,
                 uint32_t fill)
{
    const cairo_matrix_t *m = to_image;
    Placement *placement =
        add_placement(stack, KEY_WITH(key, m->xx, m->yx, m->xy, m->yy, m->x0, m->y0, fill), place, 1);
    if (placement)
        placement->resampling = (Resampling){cairo_surface_reference(image), *to_image, fill};
}

/* Chroma is shared by two by two pixels. */
static void add_damage(const Stack *stack, Rect rect, GArray *rects)
{
    const int x = rect.x & ~1, y = rect.y & ~1;
    const Rect even = {x, y, (rect.x + rect.width - x + 1) & ~1, (rect.y + rect.height - y + 1) & ~1};
    const Rect inside = rect_intersect(even, stack->whole);
    g_array_append_val(rects, inside);
}

/* A placement is unchanged if the last frame had it too, in the same order among the unchanged ones. */
static cairo_region_t *find_damage(const Stack *stack)
{
    g_autoptr(GArray) rects = g_array_new(FALSE, FALSE, sizeof(Rect));
    const Placement *last = (const Placement *)stack->last_placements->data;
    const guint last_count = stack->last_placements->len;
    guint next = 0;
    for (guint i = 0; i < stack->placements->len; i++) {
        const Placement *placement = &g_array_index(stack->placements, Placement, i);
        guint match = next;
        while (match < last_count && last[match].key != placement->key)
            match++;
        if (match == last_count) {
            add_damage(stack, placement->visible, rects);
            continue;
        }
        for (; next < match; next++)
            add_damage(stack, last[next].visible, rects);
        next = match + 1;
    }
    for (; next < last_count; next++)
        add_damage(stack, last[next].visible, rects);
    if (stack->frame_number == 0)
        add_damage(stack, stack->whole, rects);
    return cairo_region_create_rectangles((const Rect *)rects->data, (int)rects->len);
}

static void compose_sprite(const Stack *stack, const Placement *placement)
{
    pixman_image_t *fade = NULL;
    if (placement->opacity != OPAQUE)
        fade = pixman_image_create_solid_fill(
            &(pixman_color_t){.alpha = (uint16_t)(placement->opacity * 0x101)});
    const Rect *to = &placement->visible;
    pixman_image_composite32(placement->sprite->erases ? PIXMAN_OP_OUT_REVERSE : PIXMAN_OP_OVER,
                             placement->sprite->image, fade, stack->target, to->x - placement->place.x,
                             to->y - placement->place.y, 0, 0, to->x, to->y, to->width, to->height);
    if (fade)
        pixman_image_unref(fade);
}

static void compose_image(const Stack *stack, const Placement *placement)
{
    cairo_region_t *shown = cairo_region_copy(stack->damage);
    cairo_region_intersect_rectangle(shown, &placement->visible);
    const Placement *end = &g_array_index(stack->placements, Placement, stack->placements->len);
    for (const Placement *above = placement + 1; above < end; above++)
        if (!above->sprite)
            cairo_region_subtract_rectangle(shown, &above->visible);
    for (int i = 0; i < cairo_region_num_rectangles(shown); i++) {
        Rect rect;
        cairo_region_get_rectangle(shown, i, &rect);
        resample(&placement->resampling, stack->frame, rect);
    }
    cairo_region_destroy(shown);
}

static void clip_to_damage(const Stack *stack)
{
    const int count = cairo_region_num_rectangles(stack->damage);
    g_autofree pixman_box32_t *boxes = g_new(pixman_box32_t, count);
    for (int i = 0; i < count; i++) {
        Rect rect;
        cairo_region_get_rectangle(stack->damage, i, &rect);
        boxes[i] = (pixman_box32_t){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
    }
    pixman_region32_t region;
    pixman_region32_init_rects(&region, boxes, count);
    pixman_image_set_clip_region32(stack->target, &region);
    pixman_region32_fini(&region);
}

static void compose(const Stack *stack)
{
    clip_to_damage(stack);
    for (guint i = 0; i < stack->placements->len; i++) {
        const Placement *placement = &g_array_index(stack->placements, Placement, i);
        if (cairo_region_contains_rectangle(stack->damage, &placement->visible) == CAIRO_REGION_OVERLAP_OUT)
            continue;
        if (placement->sprite)
            compose_sprite(stack, placement);
        else
            compose_image(stack, placement);
    }
    cairo_surface_mark_dirty(stack->frame);
}

static void drop_fleeting_sprites(Stack *stack)
{
    g_autoptr(GArray) spent = g_array_new(FALSE, FALSE, sizeof(Key));
    for (guint i = 0; i < stack->last_placements->len; i++) {
        Sprite *sprite = g_array_index(stack->last_placements, Placement, i).sprite;
        if (sprite && sprite->fleeting && sprite->last_frame != stack->frame_number) {
            sprite->fleeting = false; /* so that a second placement of it is passed over */
            g_array_append_val(spent, sprite->key);
        }
    }
    for (guint i = 0; i < spent->len; i++)
        g_hash_table_remove(stack->sprites, &g_array_index(spent, Key, i));
}

static void trim_cache(Stack *stack)
{
    GHashTableIter walk;
    gpointer value = NULL;
    stack->added_bytes = 0;
    g_hash_table_iter_init(&walk, stack->sprites);
    while (g_hash_table_iter_next(&walk, NULL, &value))
        if (((const Sprite *)value)->last_frame != stack->frame_number)
            g_hash_table_iter_remove(&walk);
}

PaintedFrame stack_finish(Stack *stack)
{
    g_clear_pointer(&stack->drawing, cairo_destroy);
    cairo_region_destroy(stack->damage);
    stack->damage = find_damage(stack);
    compose(stack);

    drop_fleeting_sprites(stack);
    if (stack->added_bytes > CACHE_MAX_BYTES)
        trim_cache(stack);
    GArray *emptied = g_array_set_size(stack->last_placements, 0);
    stack->last_placements = stack->placements;
    stack->placements = emptied;
    stack->clip = stack->whole;
    stack->frame_number++;
    return (PaintedFrame){stack->frame, stack->damage};
}
