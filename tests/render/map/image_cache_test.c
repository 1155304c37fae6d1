#include "render/map/image_cache.h"
#include "tests/support/pixels.h"

#include <criterion/criterion.h>
#include <pthread.h>

/* Whether the cache had it. */
static bool request(ImageCache *cache, int number)
{
    g_autoptr(GBytes) key = g_bytes_new(&number, sizeof number);
    g_autoptr(cairo_surface_t) cached = image_cache_claim(cache, key, (MapPicture){.layer = number});
    if (!cached) {
        g_autoptr(cairo_surface_t) made = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 16, 16);
        image_cache_put(cache, key, made);
    }
    return cached != NULL;
}

Test(image_cache, past_its_budget_it_drops_what_was_used_longest_ago)
{
    ImageCache *cache = image_cache_new(2 * 16 * 16 * 4);
    cr_assert(!request(cache, 1) && !request(cache, 2));
    cr_assert(request(cache, 1));
    cr_assert_not(request(cache, 3));
    cr_assert(request(cache, 1));
    cr_assert_not(request(cache, 2));
    image_cache_free(cache);
}

static void *count_misses(void *cache)
{
    unsigned misses = 0;
    for (int i = 0; i < 200; i++)
        misses += !request(cache, i);
    return GUINT_TO_POINTER(misses);
}

Test(image_cache, threads_make_each_image_once_between_them)
{
    ImageCache *cache = image_cache_new(1 << 20);
    pthread_t other;
    void *other_misses;
    cr_assert_eq(pthread_create(&other, NULL, count_misses, cache), 0);
    const unsigned own_misses = GPOINTER_TO_UINT(count_misses(cache));
    pthread_join(other, &other_misses);
    cr_assert_eq(own_misses + GPOINTER_TO_UINT(other_misses), 200);
    image_cache_free(cache);
}
