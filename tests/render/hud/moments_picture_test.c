#include "tests/support/screen.h"

#include <criterion/criterion.h>

static bool pill_says(Screen *p, const char *text, Colour paint)
{
    const Rect found = screen_find(p, screen_area(p, AREA_ALERTS), text);
    return found.width > 0 && screen_filled(p, found, paint);
}

/* Cal kills five Terrorists, one each 2 s from 3 s on. */
static Skirmish *ace(void)
{
    Skirmish *s = skirmish_new();
    const PersonId victims[] = {skirmish_join(s, "Uma", SIDE_T), skirmish_join(s, "Vic", SIDE_T),
                                skirmish_join(s, "Wes", SIDE_T), s->tia, s->tom};
    skirmish_kill(s, 2, s->tom, skirmish_join(s, "Cid", SIDE_CT));
    for (int i = 0; i < 5; i++)
        skirmish_kill(s, 3 + 2 * i, s->cal, victims[i]);
    skirmish_end_round(s, 11, SIDE_CT, REASON_ELIMINATION);
    return s;
}

Test(moments_picture, a_clutch_counts_down_its_enemies_and_the_banner_remembers_them_all)
{
    g_autoptr(Skirmish) s = ace();
    g_autoptr(Screen) p = screen_new(s, NULL, 1.5);
    cr_expect_not(screen_says(p, screen_area(p, AREA_ALERTS), "Cal"));
    screen_seek(p, 5.5);
    cr_expect(pill_says(p, "Cal", PAINT_CT) && pill_says(p, "1v3", PAINT_CT));
    screen_seek(p, 11.5);
    cr_expect(screen_says(p, screen_area(p, AREA_MAP), "Cal wins a 1v5 · All enemies eliminated"));
}

Test(moments_picture, multi_kills_and_an_ace_are_marked_in_the_feed_and_under_the_score)
{
    g_autoptr(Skirmish) s = ace();
    g_autoptr(Screen) p = screen_new(s, NULL, 4);
    const Rect feed = screen_area(p, AREA_FEED);
    cr_expect_eq(screen_count(p, feed, PAINT_BOMB), 0);
    screen_seek(p, 7.5);
    cr_expect(screen_filled(p, screen_find(p, feed, "3K"), PAINT_BOMB));
    cr_expect(pill_says(p, "3 KILLS", PAINT_CT));
    screen_seek(p, 11.5);
    cr_expect(pill_says(p, "ACE", PAINT_BOMB) && screen_says(p, feed, "ACE"));
    screen_seek(p, 16);
    cr_expect_not(screen_says(p, screen_area(p, AREA_ALERTS), "ACE"));
}

/* Tom holds the bomb in the car park. His body arms it from 6.5 s to 7.5 s, while he walks across the site,
 * and again from 8 s on, when he stands there. */
static Skirmish *planting(Side seen_by)
{
    Skirmish *s = skirmish_new();
    skirmish_change(s, s->tom, 1)->weapon = WEAPON_C4;
    skirmish_change(s, s->tom, 6.5)->is_arming = true;
    skirmish_change(s, s->tom, 7.5)->is_arming = false;
    skirmish_change(s, s->tom, 8)->is_arming = true;
    skirmish_stand(s, s->tom, (Span){0, 5}, CAR_PARK_WEST, 0);
    skirmish_walk(s, s->tom, (Span){6, 7.9}, (Vec3){-100, 128, 0}, ON_SITE_B, 0);
    skirmish_stand(s, s->tom, (Span){8, 30}, ON_SITE_B, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, IN_BASEMENT, 0);
    skirmish_finish(s, seen_by);
    return s;
}

Test(moments_picture, planting_shows_while_he_arms_the_bomb)
{
    g_autoptr(Skirmish) s = planting(SIDE_NONE);
    g_autoptr(Screen) p = screen_new(s, NULL, 4);
    cr_expect_not(pill_says(p, "PLANTING", PAINT_BOMB), "he only holds it");
    const Rect spot = screen_around(p, ON_SITE_B, 18);
    const int without_dial = screen_count(p, spot, PAINT_BOMB);
    screen_seek(p, 7);
    cr_expect_not(pill_says(p, "PLANTING", PAINT_BOMB), "on the move");
    screen_seek(p, 9);
    cr_expect(pill_says(p, "PLANTING", PAINT_BOMB) && pill_says(p, "Tom", PAINT_BOMB));
    cr_expect_gt(screen_count(p, spot, PAINT_BOMB), without_dial + 40);
}

Test(moments_picture, an_unseen_planter_is_not_given_away)
{
    g_autoptr(Skirmish) s = planting(SIDE_CT);
    g_autoptr(Screen) p = screen_new(s, NULL, 9);
    cr_expect_eq(screen_count(p, screen_area(p, AREA_ALERTS), PAINT_BOMB), 0);
}

Test(moments_picture, a_defuse_shows_its_seconds_beside_the_fuses)
{
    g_autoptr(Skirmish) s = skirmish_new();
    skirmish_set_bomb(s, 10, BOMB_PLANTED, s->tom, ON_SITE_B);
    skirmish_set_bomb(s, 20, BOMB_DEFUSING, s->cal, ON_SITE_B);
    g_autoptr(Screen) p = screen_new(s, NULL, 22.5);
    cr_expect(pill_says(p, "7.5", PAINT_CT));
    cr_expect(pill_says(p, "22.5", PAINT_BOMB));
}

/* Cal is hit at 5 s and flashed at 10 s, in Tom's full view. */
static Skirmish *rough_round(Side seen_by)
{
    Skirmish *s = skirmish_new();
    skirmish_stand(s, s->tom, WHOLE_ROUND, CAR_PARK_WEST, 0);
    skirmish_stand(s, s->cal, WHOLE_ROUND, CAR_PARK_EAST, 0);
    skirmish_change(s, s->cal, 5)->health = 60;
    APPEND(s->timeline->injuries, s->timeline->injury_count,
           (Injury){.time = 5, .victim = s->cal, .health_lost = 40, .health_left = 60});
    APPEND(s->timeline->whiteouts, s->timeline->whiteout_count, (Whiteout){10, s->cal, 2, 6, 255});
    skirmish_finish(s, seen_by);
    return s;
}

Test(moments_picture, a_hit_bursts_behind_the_disc_and_is_white_on_the_cards_bar)
{
    g_autoptr(Skirmish) s = rough_round(SIDE_NONE);
    g_autoptr(Screen) p = screen_new(s, NULL, 5.2);
    const Rect disc = screen_around(p, CAR_PARK_EAST, 20), card = screen_card(p, 1, 0);
    const Rect lost = column_of((Rect){card.x, card.y + card.height - 2, card.width, 1}, 7, 10);
    cr_expect_gt(screen_count(p, disc, PAINT_FIRE), 30);
    cr_expect(screen_filled(p, lost, PAINT_WHITE));
    screen_seek(p, 6);
    cr_expect_eq(screen_count(p, disc, PAINT_FIRE), 0);
    cr_expect(screen_filled(p, lost, PAINT_LINE));
}

Test(moments_picture, a_blind_player_is_white_within_a_rim_of_his_colour)
{
    g_autoptr(Skirmish) s = rough_round(SIDE_NONE);
    g_autoptr(Screen) p = screen_new(s, NULL, 10.5);
    const Rect face = screen_around(p, CAR_PARK_EAST, 3);
    cr_expect(screen_filled(p, face, PAINT_LIGHT));
    cr_expect_gt(screen_count(p, screen_around(p, CAR_PARK_EAST, 8), PAINT_CT), 30);
    screen_seek(p, 19);
    cr_expect(screen_filled(p, face, PAINT_CT));
}

Test(moments_picture, a_team_does_not_see_that_an_enemy_is_hit_or_blind)
{
    g_autoptr(Skirmish) s = rough_round(SIDE_T);
    g_autoptr(Screen) p = screen_new(s, NULL, 5.2);
    cr_expect_eq(screen_count(p, screen_around(p, CAR_PARK_EAST, 20), PAINT_FIRE), 0);
    screen_seek(p, 10.5);
    cr_expect(screen_filled(p, screen_around(p, CAR_PARK_EAST, 3), PAINT_CT));
}
