#include "tests/support/screen.h"

#include <criterion/criterion.h>

static Rect clock_of(const Screen *p)
{
    return column_of(screen_area(p, AREA_SCORE), 2, 5);
}

/* Cal kills both Terrorists and so wins the first round at 8 s. The second begins at 15 s. */
static Skirmish *two_rounds(void)
{
    Skirmish *s = skirmish_new();
    skirmish_kill(s, 3, s->cal, s->tom);
    skirmish_kill(s, 8, s->cal, s->tia);
    skirmish_end_round(s, 8, SIDE_CT, REASON_ELIMINATION);
    skirmish_start_round(s, 15);
    skirmish_change(s, s->tom, 15)->alive = skirmish_change(s, s->tia, 15)->alive = true;
    skirmish_kill(s, 25, s->tom, s->cal);
    return s;
}

Test(hud_picture, the_caption_names_the_map_the_floor_and_whose_view_it_is)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, IN_BASEMENT, 0);
    skirmish_finish(s, SIDE_T);
    Look look = screen_look();
    look.view = VIEW_FULL;
    g_autoptr(Screen) p = screen_new(s, &look, 5);
    cr_expect(screen_says(p, screen_area(p, AREA_CAPTION), "de_depot · Lower"));
    cr_expect(screen_says(p, screen_area(p, AREA_CAPTION), "As seen by Terrorists"));
}

Test(hud_picture, the_score_bar_has_each_teams_name_side_and_score)
{
    g_autoptr(Skirmish) s = two_rounds();
    g_autoptr(Screen) p = screen_new(s, NULL, 20);
    cr_expect(screen_says(p, screen_half(p, AREA_SCORE, 0), "Terrorists"));
    cr_expect(screen_says(p, screen_half(p, AREA_SCORE, 1), "Counter-Terrorists"));
    cr_expect(screen_says_in(p, screen_half(p, AREA_SCORE, 0), "T", PAINT_T));
    cr_expect(screen_says_in(p, screen_half(p, AREA_SCORE, 1), "CT", PAINT_CT));
    cr_expect(screen_filled(p, screen_find(p, screen_half(p, AREA_SCORE, 0), "0"), PAINT_T));
    cr_expect(screen_filled(p, screen_find(p, screen_half(p, AREA_SCORE, 1), "1"), PAINT_CT));
}

Test(hud_picture, both_team_names_have_one_size)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_finish(s, SIDE_NONE);
    s->replay.match->teams[0].name = g_strdup("HE");
    s->replay.match->teams[1].name = g_strdup("THE NINETEEN FINE MEN");
    g_autoptr(Screen) p = screen_new(s, NULL, 8);
    const Rect score = screen_area(p, AREA_SCORE);
    cr_expect_gt(screen_find(p, score, "HE").height, 0);
    cr_expect_eq(screen_find(p, score, "HE").height, screen_find(p, score, "THE NINETEEN FINE MEN").height);
}

Test(hud_picture, a_pip_goes_out_with_each_death)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_kill(s, 9, s->cal, s->tom);
    g_autoptr(Screen) p = screen_new(s, NULL, 8);
    const Rect team = screen_half(p, AREA_SCORE, 0);
    const int lit = screen_count(p, team, PAINT_T);
    cr_expect_eq(screen_count(p, team, PAINT_LINE), 0);
    screen_seek(p, 10);
    cr_expect_lt(screen_count(p, team, PAINT_T), lit - 20);
    cr_expect_gt(screen_count(p, team, PAINT_LINE), 20);
}

Test(hud_picture, a_large_side_is_counted_in_words)
{
    g_autoptr(Skirmish) s = skirmish_new();
    for (int i = 0; i < 8; i++)
        skirmish_join(s, "Extra", SIDE_T);
    skirmish_kill(s, 3, s->cal, s->tom);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    cr_expect(screen_says(p, screen_half(p, AREA_SCORE, 0), "T · 9 alive"));
}

Test(hud_picture, the_clock_counts_the_round_and_then_the_fuse)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 10, BOMB_PLANTED, s->tom, ON_SITE_B);
    skirmish_set_bomb(s, 20, BOMB_DEFUSING, s->cal, ON_SITE_B);
    skirmish_kill(s, 3, s->cal, s->tia);
    g_autoptr(Screen) p = screen_new(s, NULL, 5);
    const Rect clock = clock_of(p), bar = {clock.x, clock.y + clock.height - 2, clock.width, 2};
    cr_expect(screen_says_in(p, clock, "1:41", PAINT_WHITE));
    cr_expect(screen_says(p, clock, "ROUND 1"));
    screen_seek(p, 15);
    cr_expect(screen_says_in(p, clock, "0:30", PAINT_BOMB));
    cr_expect(screen_says(p, clock, "PLANTED AT B"));
    cr_expect_gt(screen_count(p, clock, PAINT_BOMB), 50, "the bomb's icon");
    screen_seek(p, 25);
    cr_expect(screen_says(p, clock, "DEFUSING"));
    cr_expect(screen_filled(p, column_of(bar, 3, 10), PAINT_CT));
    cr_expect_not(screen_filled(p, column_of(bar, 6, 10), PAINT_CT));
}

Test(hud_picture, the_strip_has_the_rounds_so_far_and_gives_no_winner_away)
{
    g_autoptr(Skirmish) s = two_rounds();
    skirmish_end_round(s, 25, SIDE_T, REASON_ELIMINATION);
    g_autoptr(Screen) p = screen_new(s, NULL, 20);
    const Rect first = screen_half(p, AREA_STRIP, 0), second = screen_half(p, AREA_STRIP, 1);
    cr_expect_gt(screen_count(p, first, PAINT_CT), 100);
    cr_expect(screen_says(p, second, "2"));
    cr_expect_gt(screen_count(p, second, PAINT_LINE), 100);
    cr_expect_eq(screen_count(p, second, PAINT_T), 0);
    screen_seek(p, 26);
    cr_expect_gt(screen_count(p, second, PAINT_T), 100);
    cr_expect_gt(screen_count(p, second, PAINT_WHITE), 10, "the icon of the reason");
}

Test(hud_picture, the_feed_has_killer_weapon_and_victim_for_some_seconds)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_kill(s, 3, s->cal, s->tom);
    skirmish_kill(s, 12, s->cal, s->tia)->headshot = true;
    g_autoptr(Screen) p = screen_new(s, NULL, 4);
    const Rect feed = screen_area(p, AREA_FEED);
    cr_expect(screen_says_in(p, feed, "Cal", PAINT_CT));
    cr_expect(screen_says_in(p, feed, "Tom", PAINT_T));
    cr_expect_lt(screen_find(p, feed, "Cal").x, screen_find(p, feed, "Tom").x);
    cr_expect(screen_filled(p, screen_find(p, feed, "Tom"), PAINT_PANEL));
    const int weapon = screen_count(p, feed, PAINT_WHITE);
    cr_expect_gt(weapon, 20);
    screen_seek(p, 13);
    cr_expect_not(screen_says(p, feed, "Tom"));
    cr_expect_gt(screen_count(p, feed, PAINT_WHITE), weapon + 10, "the headshot");
}

Test(hud_picture, a_banner_in_the_winners_colour_says_who_won_and_why)
{
    g_autoptr(Skirmish) s = two_rounds();
    g_autoptr(Screen) p = screen_new(s, NULL, 9);
    const Rect map = screen_area(p, AREA_MAP);
    const Rect title = screen_find(p, map, "Counter-Terrorists win the round");
    cr_expect(screen_filled(p, title, PAINT_CT));
    cr_expect(screen_says(p, map, "All enemies eliminated"));
    cr_expect_not(screen_says(p, map, "K"), "the scoreboard waits");
    screen_seek(p, 7);
    cr_expect_eq(screen_count(p, title, PAINT_CT), 0);
}

Test(hud_picture, names_scores_cards_and_banner_stay_with_a_team_that_swaps_as_it_wins)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_kill(s, 8, s->tom, s->cal);
    skirmish_end_round(s, 8, SIDE_T, REASON_ELIMINATION);
    skirmish_change(s, s->tom, 8)->side = skirmish_change(s, s->tia, 8)->side = SIDE_CT;
    skirmish_change(s, s->cal, 8)->side = SIDE_T;
    skirmish_finish(s, SIDE_NONE);
    s->replay.match->teams[0].name = g_strdup("Owls");
    g_autoptr(Screen) p = screen_new(s, NULL, 9);
    cr_expect(screen_says(p, screen_half(p, AREA_SCORE, 0), "Owls"));
    cr_expect(screen_filled(p, screen_find(p, screen_half(p, AREA_SCORE, 0), "1"), PAINT_CT));
    cr_expect(screen_says(p, screen_card(p, 0, 0), "Tom"));
    cr_expect(screen_says(p, screen_area(p, AREA_MAP), "Owls win the round"));
}

Test(hud_picture, a_draw_has_a_banner_too)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_end_round(s, 8, SIDE_NONE, REASON_DRAW);
    g_autoptr(Screen) p = screen_new(s, NULL, 9);
    cr_expect(screen_says(p, screen_area(p, AREA_MAP), "Round drawn"));
}

Test(hud_picture, the_scoreboard_follows_over_a_dimmed_map)
{
    g_autoptr(Skirmish) s = two_rounds();
    g_autoptr(Screen) p = screen_new(s, NULL, 9);
    const Rect low = row_of(screen_area(p, AREA_MAP), 5, 6);
    cr_expect_gt(screen_count(p, low, PAINT_LIGHT), 100, "the map's edges");
    screen_seek(p, 12);
    cr_expect_eq(screen_count(p, low, PAINT_LIGHT), 0);
    cr_expect(screen_says_in(p, screen_half(p, AREA_MAP, 0), "Terrorists", PAINT_T));
    cr_expect(screen_row_says(p, screen_half(p, AREA_MAP, 1), "Counter-Terrorists", "K"));
    cr_expect(screen_row_says(p, screen_half(p, AREA_MAP, 1), "Cal", "2") &&
              screen_row_says(p, screen_half(p, AREA_MAP, 1), "Cal", "0") &&
              screen_row_says(p, screen_half(p, AREA_MAP, 1), "Cal", "+2"));
    cr_expect(screen_row_says(p, screen_half(p, AREA_MAP, 0), "Tia", "−1"));
    cr_expect(screen_filled(p, screen_find(p, screen_half(p, AREA_MAP, 0), "Tia"), PAINT_PANEL));
}

Test(hud_picture, missing_play_is_announced_even_without_a_hud)
{
    g_autoptr(Skirmish) s = two_rounds();
    APPEND(s->timeline->skips, s->timeline->skip_count, (Span){4, 6});
    Look look = screen_look();
    look.hud = HUD_NONE;
    g_autoptr(Screen) p = screen_new(s, &look, 5);
    const Rect frame = screen_area(p, AREA_FRAME);
    cr_expect(screen_filled(p, screen_find(p, frame, "Play is missing from the recording"), PAINT_BOMB));
    screen_seek(p, 12);
    cr_expect_eq(screen_count(p, frame, PAINT_T) + screen_count(p, frame, PAINT_CT), 0, "nothing else is");
}
