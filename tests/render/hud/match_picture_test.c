/* On the league sample: SOUTH is team 0 and begins as T. NORTH wins 6–4, with 2–3 at half time. */
#include "analysis/match/spans.h"
#include "render/hud/hud.h"
#include "tests/support/screen.h"

#include <criterion/criterion.h>

static SceneSource *league_seen_by(Side side)
{
    const SceneOptions options = {
        .perspective = {side == SIDE_NONE ? PERSPECTIVE_ALL : PERSPECTIVE_SIDE, side, 0}};
    return scene_source_new(league_replay(), &options, NULL, NULL);
}

static const ServerRound *played(int number)
{
    return &match_find_round(league_replay()->match, number, NULL)->played;
}

Test(match_picture, the_strip_has_a_row_for_each_team_across_the_swap)
{
    g_autoptr(SceneSource) source = league_seen_by(SIDE_NONE);
    g_autoptr(Screen) p = screen_of(source, NULL, played(8)->start + 1);
    const Rect south = row_of(screen_area(p, AREA_STRIP), 0, 2),
               north = row_of(screen_area(p, AREA_STRIP), 1, 2);
    cr_expect(screen_says(p, south, "SOUTH") && screen_says(p, north, "NORTH"));
    cr_expect_eq(screen_count(p, south, PAINT_CT), 0, "SOUTH has won only as T");
    const double cell = screen_count(p, south, PAINT_T) / 3.0;
    cr_expect_float_eq(screen_count(p, north, PAINT_T) / cell, 2, 0.3);
    cr_expect_float_eq(screen_count(p, north, PAINT_CT) / cell, 2, 0.4);
}

Test(match_picture, match_point_and_the_win_are_announced)
{
    g_autoptr(SceneSource) source = league_seen_by(SIDE_NONE);
    g_autoptr(Screen) p = screen_of(source, NULL, played(9)->freeze_end + 1);
    cr_expect_not(screen_says(p, screen_area(p, AREA_FRAME), "MATCH POINT"));
    screen_seek(p, played(10)->freeze_end + 1);
    cr_expect(screen_says_in(p, screen_area(p, AREA_SCORE), "MATCH POINT", PAINT_BOMB));
    cr_expect(screen_filled(p, screen_find(p, screen_area(p, AREA_ALERTS), "NORTH"), PAINT_T));
    screen_seek(p, played(10)->end + 1);
    cr_expect(screen_says(p, screen_area(p, AREA_MAP), "NORTH win the match"));
}

Test(match_picture, freeze_time_shows_money_and_buys_as_estimates_but_never_the_enemys)
{
    g_autoptr(SceneSource) source = league_seen_by(SIDE_T);
    g_autoptr(Screen) p = screen_of(source, NULL, played(10)->freeze_end - 1);
    const Rect ash = screen_card(p, 1, 0), bo = screen_card(p, 0, 0);
    cr_expect(screen_says(p, ash, "~$260") && screen_says(p, ash, "~"),
              "his money, and the mark on his helmet");
    cr_expect(screen_says(p, screen_half(p, AREA_SCORE, 1), "FULL · ~$16,100"));
    cr_expect(screen_says(p, bo, "$?") && screen_says(p, bo, "?"));
    g_autoptr(SceneSource) everything = league_seen_by(SIDE_NONE);
    g_autoptr(Screen) neutral = screen_of(everything, NULL, played(10)->freeze_end - 1);
    const char *enemys_buy = "ECO · ~$1,700";
    cr_expect(screen_says(neutral, screen_half(neutral, AREA_SCORE, 0), enemys_buy));
    cr_expect_not(screen_says(p, screen_half(p, AREA_SCORE, 0), enemys_buy));
    screen_seek(p, played(10)->freeze_end + 6);
    cr_expect(screen_says(p, ash, "100"));
    cr_expect_not(screen_says(p, screen_half(p, AREA_SCORE, 1), "FULL · ~$16,100"));
}

Test(match_picture, a_card_keeps_the_main_gun_while_the_knife_is_out)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_change(s, s->cal, 2)->weapon = WEAPON_AWP;
    skirmish_change(s, s->cal, 4)->weapon = WEAPON_KNIFE;
    Look look = screen_look();
    look.width = 1600;
    look.view = VIEW_FULL;
    g_autoptr(Screen) p = screen_new(s, &look, 3);
    const int in_hand = screen_count(p, screen_card(p, 1, 0), PAINT_WHITE);
    screen_seek(p, 5);
    cr_expect(screen_says(p, screen_card(p, 1, 0), "AWP"));
    cr_expect_lt(screen_count(p, screen_card(p, 1, 0), PAINT_WHITE), in_hand / 2, "it is dim");
}

Test(match_picture, money_is_written_with_how_well_it_is_known)
{
    char text[24];
    hud_format_money((Amount){16000, BASIS_RECORDED}, text, sizeof text);
    cr_expect_str_eq(text, "$16,000");
    hud_format_money((Amount){1050, BASIS_ESTIMATED}, text, sizeof text);
    cr_expect_str_eq(text, "~$1,050");
}

Test(match_picture, the_scoreboard_marks_adr_and_assists_as_estimates_and_hides_the_enemys)
{
    g_autoptr(SceneSource) source = league_seen_by(SIDE_T);
    g_autoptr(Screen) p = screen_of(source, NULL, played(3)->end + 3);
    cr_expect(screen_row_says(p, screen_half(p, AREA_MAP, 0), "SOUTH", "~ADR") &&
              screen_row_says(p, screen_half(p, AREA_MAP, 0), "SOUTH", "~A"));
    cr_expect(screen_says(p, screen_area(p, AREA_MAP), "~ estimated from the demo"));
    cr_expect_not(screen_row_says(p, screen_half(p, AREA_MAP, 0), "Moss", "?"));
    cr_expect(screen_row_says(p, screen_half(p, AREA_MAP, 1), "Odo", "?"));
}

Test(match_picture, the_final_card_has_halves_figures_and_the_economy)
{
    g_autoptr(SceneSource) source = league_seen_by(SIDE_NONE);
    Look look = screen_look();
    look.event = "Depot Cup";
    g_autoptr(Screen) p = screen_of(source, &look, played(10)->end + 3);
    const Rect frame = screen_area(p, AREA_FRAME), north = screen_half(p, AREA_FRAME, 1),
               chart = row_of(frame, 3, 4);
    cr_expect(screen_says(p, frame, "FINAL") && screen_says(p, frame, "Depot Cup"));
    cr_expect(screen_filled(p, screen_find(p, row_of(north, 0, 4), "6"), PAINT_T));
    cr_expect(screen_row_says(p, screen_half(p, AREA_FRAME, 0), "1st half", "3") &&
              screen_row_says(p, north, "2nd half", "4"));
    cr_expect(screen_row_says(p, north, "Odo", "12") && screen_row_says(p, north, "Odo", "7") &&
              screen_row_says(p, north, "Odo", "70%"));
    cr_expect(screen_says(p, chart, "3k"), "the pistol rounds");
    cr_expect(screen_count(p, chart, PAINT_T) > 1000 && screen_count(p, chart, PAINT_CT) > 1000);
    cr_expect_not(screen_says(p, frame, "NORTH win the match"), "it covers all else");
}

Test(match_picture, the_half_time_card_stays_into_the_break_and_then_goes)
{
    g_autoptr(SceneSource) source = league_seen_by(SIDE_NONE);
    g_autoptr(Screen) p = screen_of(source, NULL, played(5)->close + 3);
    const Rect frame = screen_area(p, AREA_FRAME);
    cr_expect(screen_says(p, frame, "HALF-TIME"));
    cr_expect_not(screen_says(p, frame, "2nd half"));
    screen_seek(p, played(6)->start);
    cr_expect_not(screen_says(p, frame, "HALF-TIME"));
}
