#include "tests/analysis/economy/expect.h"

Test(halves, money_is_unknown_in_mid_half_until_a_restart)
{
    g_autoptr(GameServer) server = server_new((EconomyOptions){0});
    EXPECT_UNKNOWN(HAS(TOM).primary);
    server_kill(server, CAL, TOM);
    server_win(server, SIDE_CT, REASON_ELIMINATION);
    server_get(server, TOM, WEAPON_AK47);
    EXPECT_UNKNOWN(HAS(TOM).money);
    EXPECT_ESTIMATED(HAS(TOM).spent, 2500);
    EXPECT_ESTIMATED(HAS(TOM).armour, 0);
    EXPECT_UNKNOWN(HAS(CAL).armour);
    server_restart(server);
    EXPECT_ESTIMATED(HAS(TOM).money, 800);
    EXPECT_ESTIMATED(HAS(TOM).primary, NO_GUN);
}

Test(halves, the_limit_and_a_broken_streak_make_things_known_again)
{
    g_autoptr(GameServer) server = server_new((EconomyOptions){0});
    for (int round = 0; round < 5; round++) {
        EXPECT_UNKNOWN(HAS(TOM).money);
        server_win(server, SIDE_T, REASON_ELIMINATION);
    }
    EXPECT_ESTIMATED(HAS(TOM).money, MONEY_MAX);
    server_finish(server);
    EXPECT_UNKNOWN(last_round_of(server, SIDE_CT).loss_bonus);
    EXPECT_ESTIMATED(last_round_of(server, SIDE_T).loss_bonus, 1500);
}

Test(halves, a_gun_after_a_restart_means_overtime_money_for_all)
{
    g_autoptr(GameServer) server = server_at_start();
    const double before = server->now;
    server->now += 1;
    server_get(server, TOM, WEAPON_AK47);
    EXPECT_ESTIMATED(HAS(TOM).money, 7500);
    EXPECT_ESTIMATED(HAS(CAL).money, 10000);
    server_win(server, SIDE_T, REASON_ELIMINATION);
    server_finish(server);
    EXPECT_ESTIMATED(economy_of_person(server->live, CAL, before).money, 800);
    EXPECT_ESTIMATED(HAD(CAL, before).money, 10000);
}

Test(halves, a_gun_whose_sound_was_lost_proves_overtime_money_too)
{
    g_autoptr(GameServer) server = server_at_start();
    server_hold(server, TOM, WEAPON_AK47);
    EXPECT_ESTIMATED(HAS(TOM).money, 7500);
}

Test(halves, the_start_money_fits_the_whole_half)
{
    g_autoptr(GameServer) server = server_at_start();
    const double before = server->now;
    for (int round = 0; round < 3; round++) {
        for (PersonId id = CAL; id <= CAT; id++) {
            server_get(server, id, WEAPON_AWP);
            server_sound(server, id, SOUND_GOT_ARMOUR, 1);
            server_kill(server, TOM, id);
        }
        server_win(server, SIDE_T, REASON_ELIMINATION);
    }
    const int left = 16000 - 3 * 5750 + 1400 + 1900 + 2400;
    cr_expect_leq(abs(HAS(CAL).money.value - left), 3 * 350, "live, he may have saved on helmets");
    server_finish(server);
    EXPECT_ESTIMATED(HAD(CID, before).money, 16000);
    EXPECT_ESTIMATED(HAD(CAL, server->now).money, left);
}

Test(halves, an_option_sets_overtime_money_and_leaves_pistol_rounds_alone)
{
    g_autoptr(GameServer) server = server_new((EconomyOptions){.overtime_money = 12500});
    server_restart(server);
    EXPECT_ESTIMATED(HAS(TOM).money, 800);
    server_get(server, TOM, WEAPON_AK47);
    EXPECT_ESTIMATED(HAS(TOM).money, 10000);
}

Test(halves, a_warm_ups_start_money_is_not_guessed)
{
    g_autoptr(GameServer) server = server_new((EconomyOptions){0});
    server->freeze_seconds = 0;
    server_restart(server);
    server_get(server, TOM, WEAPON_AK47);
    EXPECT_UNKNOWN(HAS(CAL).money);
}

Test(halves, a_plugins_swap_resets_money_and_the_loss_bonus)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_end_round(server, SIDE_T, REASON_ELIMINATION);
    server_swap(server, 0.25);
    server_next_round(server);
    EXPECT_ESTIMATED(HAS(TOM).money, 800);
    EXPECT_ESTIMATED(HAS(COL).money, 800);
    server_win(server, SIDE_T, REASON_ELIMINATION);
    EXPECT_ESTIMATED(HAS(TOM).money, 2200);
}

Test(halves, a_swap_by_hand_resets_nothing)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_swap(server, 2);
    EXPECT_ESTIMATED(HAS(TOM).money, 4050);
}

Test(halves, respawning_makes_money_unknown_from_that_round_on)
{
    g_autoptr(GameServer) server = server_at_start();
    const double first_round = server->now;
    server_win(server, SIDE_T, REASON_ELIMINATION);
    const double second_round = server->now;
    for (PersonId id = CAL; id <= CID; id++) {
        EXPECT_ESTIMATED(HAS(TIA).money, 4050);
        server_kill(server, TOM, id);
        server_change(server, id)->alive = true;
        EXPECT_UNKNOWN(HAS(id).money);
    }
    for (int round = 0; round < 6; round++)
        server_win(server, SIDE_T, REASON_ELIMINATION);
    EXPECT_UNKNOWN(HAS(TIA).money);
    server_finish(server);
    EXPECT_ESTIMATED(HAD(TIA, first_round).money, 800);
    EXPECT_UNKNOWN(HAD(TIA, second_round).money);
    EXPECT_UNKNOWN(last_round_of(server, SIDE_T).loss_bonus);
}

Test(halves, guns_that_nobody_could_pay_for_make_money_unknown)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, CAL, WEAPON_AWP);
    EXPECT_ESTIMATED(HAS(TOM).money, 4050);
    server_get(server, CAT, WEAPON_AWP);
    server_get(server, CID, WEAPON_AWP);
    EXPECT_UNKNOWN(HAS(TOM).money);
}

Test(halves, guns_that_come_with_a_life_make_money_unknown)
{
    g_autoptr(GameServer) server = server_at_start();
    for (PersonId id = TOM; id < CAL; id++) {
        Person *person = &server->timeline->people[id];
        person->statuses[person->status_count - 1].weapon = WEAPON_AK47;
    }
    EXPECT_UNKNOWN(HAS(CAL).money);
}

Test(halves, a_skip_loses_the_money_only_if_it_hides_purchases)
{
    for (int seconds = 0; seconds <= 40; seconds += 40) {
        g_autoptr(GameServer) server = server_after_pistol_round();
        server_end_freeze(server);
        server->now += seconds;
        APPEND(server->timeline->skips, server->timeline->skip_count, (Span){server->now, server->now + 10});
        server->now += 10;
        timeline_add_event(server->timeline, server->now, EVENT_SKIP, NOBODY, NOBODY);
        cr_expect_eq(HAS(TOM).money.basis, seconds ? BASIS_ESTIMATED : BASIS_UNKNOWN);
    }
}
