#include "analysis/match/spans.h"
#include "tests/analysis/match/script.h"

#include <criterion/criterion.h>

#define EXPECT_RESULT(script, expected)                                                  \
    cr_expect_str_eq(script_result(script), expected, "\"%s\" gives %s, not %s", script, \
                     script_result(script), expected)

static const Round *numbered(const Match *match, int number)
{
    const Round *round = match_find_round(match, number, NULL);
    cr_assert_not_null(round, "there is no round %d", number);
    return round;
}

Test(halves, a_match_is_its_two_announced_halves)
{
    EXPECT_RESULT("rb. !!! 9r6b ~ . !!! 3b7r", "25 live 16:9");
    EXPECT_RESULT("!!! 9r6b ~ rrb. !!! 3b7r", "25 live 16:9");
    EXPECT_RESULT("!!! 8r4b ~ !!! 5r", "17 live 13:4");
}

Test(halves, a_long_warm_up_does_not_count)
{
    EXPECT_RESULT("9b. !!! 9r6b ~ !!! 7r", "22 live 16:6");
    EXPECT_RESULT("! 13b. !!! 9r6b ~ !!! 7r", "22 live 16:6");
    EXPECT_RESULT("7b. ~ !!! 9r6b ~ !!! 7r", "22 live 16:6");
    EXPECT_RESULT("!!! 9r6b ~ ! 6b. !!! 7r", "22 live 16:6");
    EXPECT_RESULT("9b. ! 9r6b ~ ! 6b. ! 7r", "22 live 16:6");
}

Test(halves, a_knife_round_and_all_before_it_do_not_count)
{
    EXPECT_RESULT("6b. !!! k ~ . !!! 9r6b ~ !!! 7r", "22 live 16:6");
    EXPECT_RESULT("! k ! rr", "2 live 2:0");
    cr_expect_eq(script_match("!k!!!r", NULL)->rounds[1].kind, ROUND_KNIFE);
}

Test(halves, knives_count_in_mid_match_and_on_a_knife_map)
{
    EXPECT_RESULT("!!! rrbk", "4 live 3:1");
    EXPECT_RESULT("! kkk", "3 live 3:0");
}

Test(halves, a_false_start_is_played_again)
{
    EXPECT_RESULT("!!! bb. !!! 9r6b ~ !!! b. !!! 7r", "22 live 16:6");
    EXPECT_RESULT("!!! b ~ !!! 9r6b", "15 live 9:6");
    cr_expect_eq(script_match("!!!b!!!rr", NULL)->rounds[3].kind, ROUND_RESTARTED);
}

Test(halves, a_half_goes_on_after_a_crash)
{
    EXPECT_RESULT("!!! 5r3b. !!! 4r3b ~ !!! 7r", "22 live 16:6");
}

Test(halves, rounds_past_the_end_of_a_half_or_the_match_do_not_count)
{
    EXPECT_RESULT("!!! 9r6b b. ~ !!! 7r", "22 live 16:6");
    EXPECT_RESULT("!!! 9r6b .", "15 live 9:6");
    EXPECT_RESULT("!!! 9r6b ~ ! bb.", "15 live 9:6");
    EXPECT_RESULT("!!! 9r6b ~ !!! 7r . ! 6b", "22 live 16:6");
    EXPECT_RESULT("!!! 9r6b ~ !!! 7r .", "22 live 16:6");
}

Test(halves, a_second_half_may_be_played_out)
{
    EXPECT_RESULT("!!! 9r6b ~ !!! 13r2b .", "30 live 22:8");
    EXPECT_RESULT("!!! 9r6b ~ !!! 9r .", "25 live 18:6");
}

Test(halves, a_short_second_half_can_win_the_match)
{
    EXPECT_RESULT("!!! 15r ~ ! r", "16 live 16:0");
    EXPECT_RESULT("! 14rb ~ ! rr . ! bbb", "17 live 16:1");
}

Test(halves, a_plugin_may_swap_sides_without_a_restart)
{
    EXPECT_RESULT("!!! 9r6b ~ 3b7r", "25 live 16:9");
    EXPECT_RESULT("!!! 9r6b ~ b.", "17 live 9:7");
    EXPECT_RESULT("!!! 9r6b ~ 6r9b rrb ~ rr", "35 live 19:16");
}

Test(halves, overtime_follows_a_tie)
{
    const char *script = "!!! 9r6b ~ !!! 6r9b . !!! rrb ~ !!! rbb !!! rrr ~ !!! r";
    EXPECT_RESULT(script, "40 live 22:18");
    const Match *match = script_match(script, NULL);
    const int halves[][2] = {{15, 0}, {16, 1}, {30, 1}, {31, 2}, {34, 3}, {37, 4}, {40, 5}};
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++)
        cr_expect_eq(numbered(match, halves[i][0])->half, halves[i][1], "round %d", halves[i][0]);
    for (int number = 1; number <= 40; number++)
        cr_expect_eq(numbered(match, number)->pistol, number == 1 || number == 16, "round %d", number);
    EXPECT_RESULT("!!! 9r6b ~ !!! 6r9b ~ !!! rrb ~ !!! rr", "35 live 19:16");
    EXPECT_RESULT("!!! 9r6b ~ !!! 6r9b bbb. !!! rrb ~ !!! rr", "35 live 19:16");
}

Test(halves, a_public_game_counts_from_its_last_early_restart)
{
    EXPECT_RESULT("rbrdb.", "6 live 2:2");
    EXPECT_RESULT("r. ! rbb", "3 live 1:2");
    EXPECT_RESULT("6r. ! bb", "8 live 6:2");
    EXPECT_RESULT("rrr. ! .", "4 live 3:0");
    EXPECT_RESULT("20r20b", "40 live 20:20");
}

Test(halves, another_map_starts_the_score_again_but_not_the_numbers)
{
    const Match *match = script_match("rrb / bbr", NULL);
    cr_expect_eq(numbered(match, 4)->score[0] + numbered(match, 4)->score[1], 0);
    cr_expect_eq(match->teams[1].score, 2);
}

Test(halves, a_late_recording_takes_the_servers_score)
{
    const Match *match = script_match("4? 5r6b ~ !!! 7r", NULL);
    cr_expect_null(match_find_round(match, 4, NULL));
    cr_expect_not(numbered(match, 5)->pistol);
    cr_expect(numbered(match, 16)->pistol);
    cr_expect_eq(match->teams[0].score, 16);
    EXPECT_RESULT("!!! rb ?? b", "3 live 3:2");
}

Test(halves, joined_files_are_one_match)
{
    EXPECT_RESULT("!!! 9r6b . ~ | . !!! 7r", "22 live 16:6");
    EXPECT_RESULT("!!! 5r2b . ? | 3r4b ~ | . !!! 7r", "21 live 16:6");
    cr_expect_eq(script_match("r | r", NULL)->player_count, 10);
}

Test(halves, a_start_score_numbers_a_second_half)
{
    const Match *match =
        script_match("!!! b7r", &(MatchOptions){.has_start_score = true, .start_score = {9, 6}});
    cr_expect(numbered(match, 16)->pistol);
    cr_expect_eq(numbered(match, 16)->half, 1);
    cr_expect_eq(match->teams[0].score, 16);
    cr_expect_eq(match->teams[1].score, 7);
}

Test(halves, a_round_cut_off_by_the_recording_is_partial)
{
    const Match *match = script_match("!!! r.", NULL);
    cr_expect_not(numbered(match, 1)->partial);
    cr_expect(numbered(match, 2)->partial);
    cr_expect_eq(numbered(match, 2)->winner, NO_TEAM);
}

Test(halves, any_recording_gives_rising_numbers_and_scores_that_add_up)
{
    static const char *const steps[] = {"r", "b", "3r",  "7b", "15r", "k", "d",
                                        ".", "!", "!!!", "~",  ".|",  "?"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(GString) script = g_string_new("");
        for (int length = g_rand_int_range(random, 0, 14); length > 0; length--)
            g_string_append(script, steps[g_rand_int_range(random, 0, G_N_ELEMENTS(steps))]);
        const Match *match = script_match(script->str, NULL);
        const Round *last = NULL;
        for (const Round *round = match->rounds; round < match->rounds + match->round_count; round++) {
            cr_assert_eq(round->number > 0, round->kind == ROUND_LIVE, "%s", script->str);
            if (round->kind != ROUND_LIVE)
                continue;
            cr_assert_eq(round_team_on(round, match_side_in(match, round, 0)), match->players[0].team, "%s",
                         script->str);
            for (int team = 0; last && team < TEAM_COUNT; team++)
                cr_assert(round->number > last->number &&
                              round->score[team] >= last->score[team] + (last->winner == team),
                          "%s", script->str);
            last = round;
        }
    }
}
