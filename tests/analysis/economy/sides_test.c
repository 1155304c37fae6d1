#include "tests/analysis/economy/expect.h"

static void arm(GameServer *server, PersonId first, PersonId last, Weapon weapon)
{
    for (PersonId id = first; id <= last; id++) {
        server_get(server, id, weapon);
        server_sound(server, id, SOUND_GOT_ARMOUR, 1);
    }
}

static void finish_round(GameServer *server)
{
    server_end_round(server, SIDE_T, REASON_ELIMINATION);
    server_finish(server);
}

Test(sides, sums_and_buys)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    arm(server, TOM, TOD, WEAPON_AK47);
    server_end_freeze(server);
    server_kill(server, CAL, TOM);
    finish_round(server);
    const SideEconomy t = last_round_of(server, SIDE_T), ct = last_round_of(server, SIDE_CT);
    cr_expect_eq(t.players, 5);
    EXPECT_ESTIMATED(t.start_money, 5 * 4050);
    EXPECT_ESTIMATED(t.spent, 5 * 3500);
    EXPECT_ESTIMATED(t.equipment_value, 5 * 3500);
    EXPECT_ESTIMATED(t.loss_bonus, 1400);
    EXPECT_ESTIMATED(ct.loss_bonus, 1900);
    cr_expect_eq(t.buy, BUY_FULL);
    cr_expect_eq(ct.buy, BUY_ECO);
    cr_expect_eq(economy_of_side(server->hindsight, server->match, &server->match->rounds[1], SIDE_T).buy,
                 BUY_PISTOL);
}

Test(sides, pistols_with_armour_are_a_force)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    arm(server, CAL, COL, WEAPON_DEAGLE);
    finish_round(server);
    cr_expect_eq(last_round_of(server, SIDE_CT).buy, BUY_FORCE);
}

Test(sides, saved_guns_are_no_purchase_but_five_of_them_are_a_full_buy)
{
    for (PersonId last_saved = TIA; last_saved <= TOD; last_saved += TOD - TIA) {
        g_autoptr(GameServer) server = server_after_pistol_round();
        arm(server, TOM, last_saved, WEAPON_AK47);
        server_win(server, SIDE_CT, REASON_TIME);
        finish_round(server);
        EXPECT_ESTIMATED(last_round_of(server, SIDE_T).spent, 0);
        cr_expect_eq(last_round_of(server, SIDE_T).buy, last_saved == TOD ? BUY_FULL : BUY_ECO);
    }
}

Test(sides, a_dead_enemys_gun_is_no_part_of_the_buy)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TOM, WEAPON_AK47);
    server_end_freeze(server);
    server->now += 10;
    server_kill(server, CAL, TOM);
    server_hand_over(server, TOM, CAL, WEAPON_AK47);
    finish_round(server);
    EXPECT_ESTIMATED(last_round_of(server, SIDE_CT).equipment_value, 0);
}

Test(sides, without_money_the_guns_seen_give_the_buy)
{
    g_autoptr(GameServer) server = server_new((EconomyOptions){0});
    for (PersonId id = TOM; id <= TOD; id++)
        server_hold(server, id, WEAPON_AK47);
    finish_round(server);
    const SideEconomy t = last_round_of(server, SIDE_T);
    EXPECT_UNKNOWN(t.start_money);
    EXPECT_UNKNOWN(t.equipment_value);
    cr_expect_eq(t.buy, BUY_FULL);
}
