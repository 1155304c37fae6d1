#include "demo/builder.h"
#include "render/review/review.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <string.h>

/* NORTH defends. Nobody meets anybody before 12 s; the first kill comes at 18 s. */
#define BEFORE_CONTACT "9"
enum { NORTH = 1 };

static Replay *open_sample(bool with_map)
{
    const char *const folders[] = {repository_path("samples"), NULL};
    g_autofree char *bytes = NULL;
    gsize size = 0;
    cr_assert(g_file_get_contents(sample_demo(), &bytes, &size, NULL));
    const char *const demos[] = {scratch_write("alone/match.dem", bytes, (gssize)size), NULL};
    Replay *replay = replay_open(demos, &(ReplayOptions){.game_folders = with_map ? folders : NULL}, NULL);
    cr_assert(replay && (replay->stages[0]->map->bsp != NULL) == with_map);
    return replay;
}

static GString *page_of(const Replay *replay, Perspective perspective, const char *until)
{
    g_autoptr(Spans) spans = spans_select(replay->match, &(SpanOptions){.to = until}, NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    const ReviewOptions options = {
        .spans = spans, .perspective = perspective, .theme = DEFAULT_THEME, .uses_threads = true};
    GString *page = review_page(replay, &options, warnings, NULL);
    cr_assert_not_null(page);
    return page;
}

/* Changes where the attackers stand and aim, what they hold and how hurt they are. */
static void disturb_attackers(const Replay *replay, double until)
{
    for (size_t id = 0; id < replay->timeline->person_count; id++) {
        Person *person = &replay->timeline->people[id];
        if (replay->match->players[replay->match->player_of[id]].team == NORTH)
            continue;
        for (size_t i = 0; i < person->track.count && person->track.poses[i].time < until; i++)
            person->track.poses[i] = (Pose){.time = person->track.poses[i].time, .origin = {-1168, -984, 36}};
        for (size_t i = 0; i < person->status_count; i++) {
            person->statuses[i].weapon = WEAPON_GLOCK18;
            person->statuses[i].health = person->statuses[i].alive;
        }
    }
}

static bool page_changes_with_attackers(bool with_map, Perspective perspective, const char *until,
                                        double disturbed)
{
    g_autoptr(Replay) replay = open_sample(with_map);
    g_autoptr(GString) before = page_of(replay, perspective, until);
    disturb_attackers(replay, disturbed);
    g_autoptr(GString) after = page_of(replay, perspective, until);
    return !g_string_equal(before, after);
}

Test(review, what_unseen_enemies_do_changes_no_byte_of_a_teams_page)
{
    const Perspective north = {.kind = PERSPECTIVE_TEAM, .team = NORTH};
    cr_expect_not(page_changes_with_attackers(true, north, BEFORE_CONTACT, 10));
}

Test(review, a_map_drawn_from_paths_gives_no_enemy_away)
{
    const Perspective north = {.kind = PERSPECTIVE_TEAM, .team = NORTH};
    cr_expect_not(page_changes_with_attackers(false, north, NULL, INFINITY));
    cr_expect(page_changes_with_attackers(false, (Perspective){0}, BEFORE_CONTACT, 10));
}

Test(review, the_command_writes_a_page_beside_the_user_and_keeps_an_old_one)
{
    RUN_OK("review", sample_demo(), "--rounds", "5");
    cr_expect(g_str_has_prefix(scratch_read("match.html"), "<!doctype html>"));
    cr_expect_eq(RUN("review", sample_demo()).status, 1);
    const Outcome wrong = RUN("review", sample_demo(), "--perspective", "west", "-o", "west.html");
    cr_expect(wrong.status == 2 && strstr(wrong.err, "\"SOUTH\", \"NORTH\"") && !scratch_has("west.html"));
}
