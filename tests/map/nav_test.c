#include "map/nav.h"

#include "tests/support/depot.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>

static uint8_t *sample_mesh(size_t *size)
{
    char *bytes;
    cr_assert(g_file_get_contents(repository_path("samples/cstrike/maps/de_depot.nav"), &bytes, size, NULL));
    return (uint8_t *)bytes;
}

Test(nav, stacked_places_are_told_apart_by_height)
{
    size_t size;
    g_autofree uint8_t *bytes = sample_mesh(&size);
    g_autoptr(Nav) nav = nav_parse(bytes, size, NULL);
    cr_expect_str_eq(nav_place_at(nav, ON_SITE_A), "BombsiteA");
    cr_expect_str_eq(nav_place_at(nav, ON_SITE_B), "BombsiteB");
    cr_expect_str_eq(nav_place_at(nav, (Vec3){64, 128, 45}), "BombsiteB");
    cr_expect_null(nav_place_at(nav, (Vec3){64, 128, 900}));
    cr_expect_null(nav_place_at(nav, (Vec3){NAN, 1e30F, 0}));
}

Test(nav, a_cut_mesh_is_refused_and_a_damaged_one_does_no_harm)
{
    size_t size;
    g_autofree uint8_t *bytes = sample_mesh(&size);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 100; round++) {
        cr_assert_null(nav_parse(bytes, (size_t)g_rand_int_range(random, 0, (int)size / 2), NULL));
        const int at = g_rand_int_range(random, 0, (int)size);
        bytes[at] ^= 0xFF;
        g_autoptr(GError) error = NULL;
        g_autoptr(Nav) nav = nav_parse(bytes, size, &error);
        const char *place = nav ? nav_place_at(nav, ON_SITE_A) : NULL;
        cr_assert(!nav != !error && (!place || g_utf8_validate(place, -1, NULL)));
        bytes[at] ^= 0xFF;
    }
}
