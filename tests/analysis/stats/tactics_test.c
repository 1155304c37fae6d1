#include "analysis/stats/tactics.h"
#include "demo/builder.h"
#include "map/places.h"
#include "tests/analysis/match/script.h"
#include "tests/support/depot.h"

#include <criterion/criterion.h>

/* One round, played from 5 s to 45 s, on a flat map without place names. Persons 0 to 4 attack. */
#define SITE_A ((Vec3){0, 0, 36})
#define SITE_B ((Vec3){4000, 0, 36})
#define WEST ((Vec3){-2000, 0, 36})
#define SOUTH ((Vec3){0, -2000, 36})
#define MIDDLE ((Vec3){2000, 0, 36})

static Timeline *timeline;
static Zone sites[2];

static void begin_round(void)
{
    timeline = script_timeline("r");
    sites[0] = (Zone){.letter = 'A', .bounds = box_grow((Box){SITE_A, SITE_A}, 100)};
    sites[1] = (Zone){.letter = 'B', .bounds = box_grow((Box){SITE_B, SITE_B}, 100)};
}

static void end_round(void)
{
    timeline_free(timeline);
}

TestSuite(tactics, .init = begin_round, .fini = end_round);

static void walk(PersonId first, int count, Vec3 from, Vec3 to, float arrival)
{
    for (PersonId id = first; id < first + count; id++)
        for (int second = 0; second <= 50; second++)
            track_add(&timeline->people[id].track,
                      (Pose){.time = (float)second,
                             .origin = vec3_lerp(from, to, lesser((float)second / arrival, 1))});
}

static void expect_tactic_on(Stage *stage, Side side, const char *expected)
{
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){0});
    const Replay replay = {.timeline = timeline, .match = match, .stages = &stage};
    g_autofree char *tactic = tactic_describe(&replay, &match->rounds[0], side);
    cr_expect_eq(g_strcmp0(tactic, expected), 0, "%s", tactic ? tactic : "none");
}

static void expect_tactic(Side side, const char *expected)
{
    expect_tactic_on(&(Stage){.map = &(Map){0}, .zones = sites, .zone_count = G_N_ELEMENTS(sites)}, side,
                     expected);
}

Test(tactics, an_attack_is_named_for_its_site_way_and_pace)
{
    walk(0, 4, WEST, SITE_A, 20);
    walk(4, 1, MIDDLE, SITE_B, 10);
    expect_tactic(SIDE_T, "A via west, fast");
}

Test(tactics, two_groups_make_a_split_and_a_lurker_makes_no_rush)
{
    walk(0, 1, WEST, SITE_A, 10);
    walk(1, 2, WEST, SITE_A, 44);
    walk(3, 2, SOUTH, SITE_A, 44);
    expect_tactic(SIDE_T, "A split via west and south");
}

Test(tactics, a_site_without_a_letter_gets_none)
{
    sites[1].letter = 0;
    walk(0, 5, MIDDLE, SITE_B, 20);
    expect_tactic(SIDE_T, "Site 2 via west, fast");
}

Test(tactics, an_attack_may_reach_no_site)
{
    walk(0, 5, WEST, SOUTH, 20);
    expect_tactic(SIDE_T, "No site reached");
}

Test(tactics, passing_under_a_site_is_not_reaching_it)
{
    const Vec3 down = {0, 0, -250};
    walk(0, 5, vec3_add(WEST, down), vec3_add(MIDDLE, down), 40);
    expect_tactic(SIDE_T, "No site reached");
}

Test(tactics, nor_is_standing_near_it_in_a_place_of_another_name)
{
    g_autoptr(Stage) stage = depot_stage();
    g_clear_pointer(&stage->map->places, places_free);
    const Vec3 downstairs = {227, 515, 36};
    cr_assert_not_null(stage_site_near(stage, downstairs));
    walk(0, 5, downstairs, downstairs, 1);
    expect_tactic_on(stage, SIDE_T, "Stopped at Downstairs");
}

static void expect_tactic_with_callouts(Side side, const char *expected)
{
    static const char TEXT[] = "radar_places {"
                               "place { name Hut corners \"-900 -100, -150 100\" }"
                               "place { name Door corners \"-100 -900, 100 -150\" part_of Main }"
                               "place { name Upper corners \"-150 -150, 1200 150\" part_of A } }";
    g_autoptr(Places) places = places_parse("p.txt", TEXT, strlen(TEXT), NULL, NULL);
    expect_tactic_on(
        &(Stage){.map = &(Map){.places = places}, .zones = sites, .zone_count = G_N_ELEMENTS(sites)}, side,
        expected);
}

Test(tactics, callouts_name_the_ways_in_however_short_they_are)
{
    walk(0, 3, WEST, SITE_A, 20);
    walk(3, 2, SOUTH, SITE_A, 20);
    expect_tactic_with_callouts(SIDE_T, "A split via Hut and Main, fast");
}

Test(tactics, an_attack_that_ends_at_a_site_s_door_stopped_there)
{
    walk(0, 5, WEST, (Vec3){-160, 0, 36}, 20);
    expect_tactic_with_callouts(SIDE_T, "Stopped at Hut");
}

Test(tactics, callouts_say_who_holds_a_site_however_far_he_stands)
{
    walk(5, 3, MIDDLE, (Vec3){1100, 0, 36}, 15);
    walk(8, 2, SOUTH, (Vec3){0, -160, 36}, 15);
    expect_tactic_with_callouts(SIDE_CT, "3 A, 2 Main");
}

Test(tactics, an_attack_that_goes_through_one_site_is_on_the_other)
{
    walk(0, 5, WEST, SITE_B, 44);
    expect_tactic(SIDE_T, "B via west");
}

Test(tactics, a_defence_is_listed_from_one_site_to_the_other)
{
    walk(5, 2, MIDDLE, SITE_B, 15);
    walk(7, 1, MIDDLE, MIDDLE, 15);
    walk(8, 1, MIDDLE, SITE_A, 15);
    expect_tactic(SIDE_CT, "1 A, 1 elsewhere, 2 B, 1 unknown");
}

Test(tactics, a_slain_coach_does_not_bring_the_look_at_a_defence_forward)
{
    const PersonId coach = timeline_add_person(timeline, 11, (Status){.name = "Coach", .side = SIDE_CT});
    timeline_add_event(timeline, 4, EVENT_KILL, coach, coach);
    walk(5, 5, SITE_A, SITE_B, 24);
    expect_tactic(SIDE_CT, "5 B");
}

Test(tactics, a_side_that_is_mostly_unseen_has_none)
{
    walk(5, 2, MIDDLE, SITE_B, 15);
    expect_tactic(SIDE_CT, NULL);
    expect_tactic(SIDE_T, NULL);
}
