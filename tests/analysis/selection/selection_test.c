/* The situations of the rules are typed out in tests/routes/. These are the rules' invariants. */
#include "analysis/selection/selection.h"

#include "tests/support/depot.h"

#include <criterion/criterion.h>

static Observation wander(GRand *random, Observation seen)
{
    seen.time += g_rand_double_range(random, 0.01, 0.12);
    seen.on_ground ^= g_rand_int_range(random, 0, 8) == 0;
    seen.feet.y += (float)g_rand_double_range(random, -20, 20);
    seen.feet.y = CLAMP(seen.feet.y, 160, 360);
    /* On the staircase, or in the air above it. */
    seen.feet.z = 12 * ceilf((seen.feet.y - 64) / 24) + (seen.on_ground ? 0.0F : 10.0F);
    return seen;
}

Test(selection, a_layer_changes_only_for_a_reason_that_allows_it)
{
    g_autoptr(Stage) stage = depot_stage();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Observation seen = {.source = 1, .feet = {496, 244, 96}, .on_ground = true};
    Selection selection = SELECTION_START;
    selection_update(&selection, stage, seen);
    int reasons[SELECTION_REASON_COUNT] = {0};
    for (int step = 0; step < 20000; step++) {
        const Selection before = selection;
        seen = wander(random, seen);
        selection_update(&selection, stage, seen);
        reasons[selection.reason]++;
        const bool changed = selection.layer != before.layer;
        cr_assert_eq(changed,
                     selection.reason == SELECTION_CONFIRMED || selection.reason == SELECTION_GROUNDED);
        cr_assert(seen.on_ground || selection.layer <= before.layer, "never upward in the air");
        if (selection.reason == SELECTION_CONFIRMED)
            cr_assert(before.candidate == selection.layer && seen.time - before.candidate_since > 0.149);
        if (selection.reason == SELECTION_GROUNDED)
            cr_assert(seen.on_ground && !before.on_ground);
    }
    cr_expect(reasons[SELECTION_CONFIRMED] > 0 && reasons[SELECTION_GROUNDED] > 0);
    cr_expect_eq(reasons[SELECTION_DISCONTINUITY], 0);
}

Test(selection, a_respawn_is_taken_at_once_however_long_he_was_dead)
{
    g_autoptr(Stage) stage = depot_stage();
    Selection selection = SELECTION_START;
    selection_update(&selection, stage, (Observation){0, 1, ON_SITE_A, true, false});
    selection_update(&selection, stage, (Observation){60, 1, ON_SITE_B, true, true});
    cr_expect(selection.layer == GROUND_FLOOR && selection.reason == SELECTION_DISCONTINUITY);
}

Test(selection, without_layers_there_is_none)
{
    Selection selection = SELECTION_START;
    selection_update(&selection, &(Stage){0}, (Observation){0, 1, ON_SITE_A, true, false});
    cr_expect(selection.layer == NO_LAYER && selection.reason == SELECTION_UNAVAILABLE);
}
