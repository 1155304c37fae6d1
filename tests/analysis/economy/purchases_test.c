#include "tests/analysis/economy/expect.h"

Test(purchases, a_whole_buy_is_priced_from_its_sounds)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TOM, WEAPON_AK47);
    server_sound(server, TOM, SOUND_GOT_AMMUNITION, 3);
    server_sound(server, TOM, SOUND_GOT_ARMOUR, 1);
    server_sound(server, TOM, SOUND_GOT_WEAPON, 1); /* with 310 left, a flash or an HE */
    server_hold(server, TOM, WEAPON_HEGRENADE);
    const Holdings tom = HAS(TOM);
    EXPECT_ESTIMATED(tom.money, 10);
    EXPECT_ESTIMATED(tom.spent, 4040);
    EXPECT_ESTIMATED(tom.primary, WEAPON_AK47);
    EXPECT_ESTIMATED(tom.armour, 100);
    EXPECT_ESTIMATED(tom.helmet, true);
    EXPECT_ESTIMATED(tom.equipment_value, 3800);
    EXPECT_ESTIMATED(HAS(TIA).money, 4050);
    EXPECT_ESTIMATED(HAS(TIA).primary, NO_GUN);
}

Test(purchases, a_second_flash_sounds_like_ammunition)
{
    g_autoptr(GameServer) server = server_at_start();
    server_sound(server, TOM, SOUND_GOT_WEAPON, 1);
    server_sound(server, TOM, SOUND_GOT_AMMUNITION, 1);
    EXPECT_ESTIMATED(HAS(TOM).money, 400);
}

Test(purchases, a_pistol_bought_behind_a_rifle_shows_by_the_old_one_on_the_ground)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TOM, WEAPON_AK47);
    server_drop(server, TOM, WEAPON_GLOCK18);
    server_sound(server, TOM, SOUND_GOT_WEAPON, 1);
    EXPECT_ESTIMATED(HAS(TOM).spent, 2500 + 650);
}

Test(purchases, kits_and_night_vision_are_paid_for_and_the_bomb_is_not)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_change(server, CAL)->has_kit = true;
    server_sound(server, CAL, SOUND_GOT_NIGHT_VISION, 1);
    server_change(server, TOM)->has_bomb = true;
    server_sound(server, TOM, SOUND_GOT_WEAPON, 1);
    EXPECT_ESTIMATED(HAS(CAL).money, 750);
    EXPECT_RECORDED(HAS(CAL).kit, true);
    EXPECT_ESTIMATED(HAS(TOM).money, 4050);
}

Test(purchases, who_cannot_pay_for_a_helmet_bought_only_the_vest)
{
    g_autoptr(GameServer) server = server_at_start();
    server_sound(server, TOM, SOUND_GOT_ARMOUR, 1);
    EXPECT_ESTIMATED(HAS(TOM).money, 150);
    EXPECT_ESTIMATED(HAS(TOM).helmet, false);
}

Test(purchases, a_hit_to_a_bare_head_gives_the_helmets_price_back)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_sound(server, CAL, SOUND_GOT_ARMOUR, 1);
    const double bought = server->now;
    EXPECT_ESTIMATED(HAS(CAL).money, 1200);
    server_sound(server, CAL, SOUND_HIT_HEAD, 1);
    EXPECT_ESTIMATED(HAS(CAL).money, 1550);
    server_finish(server);
    EXPECT_ESTIMATED(economy_of_person(server->live, CAL, bought).helmet, true);
    EXPECT_ESTIMATED(HAD(CAL, bought).helmet, false);
}

Test(purchases, a_later_gun_proves_that_he_had_the_money)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_sound(server, CAL, SOUND_GOT_ARMOUR, 1);
    const double bought = server->now;
    server_win(server, SIDE_CT, REASON_ELIMINATION);
    EXPECT_ESTIMATED(HAS(CAL).money, 4450);
    server_get(server, CAL, WEAPON_AWP);
    EXPECT_ESTIMATED(HAS(CAL).money, 50);
    server_finish(server);
    EXPECT_ESTIMATED(HAD(CAL, bought).money, 1550);
}

Test(purchases, saved_armour_costs_only_what_is_missing)
{
    g_autoptr(GameServer) server = server_at_start();
    server_sound(server, TOM, SOUND_GOT_ARMOUR, 1);
    server_sound(server, TIA, SOUND_GOT_ARMOUR, 1);
    APPEND(server->timeline->injuries, server->timeline->injury_count,
           (Injury){.time = server->now, .victim = TIA, .health_lost = 40, .health_left = 60});
    server_sound(server, TIA, SOUND_HIT_VEST, 1);
    server_win(server, SIDE_T, REASON_ELIMINATION);
    EXPECT_ESTIMATED(HAS(TIA).armour, 90);
    server_sound(server, TOM, SOUND_GOT_ARMOUR, 1);
    server_sound(server, TIA, SOUND_GOT_ARMOUR, 1);
    EXPECT_ESTIMATED(HAS(TOM).spent, 350);
    EXPECT_ESTIMATED(HAS(TIA).spent, 1000);
}

Test(purchases, a_survivor_keeps_his_gun_and_the_dead_lose_theirs)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TOM, WEAPON_AK47);
    server_get(server, TIA, WEAPON_AK47);
    server_kill(server, CAL, TIA);
    EXPECT_RECORDED(HAS(TIA).equipment_value, 0);
    server_win(server, SIDE_T, REASON_ELIMINATION);
    EXPECT_RECORDED(HAS(TOM).primary, WEAPON_AK47);
    EXPECT_ESTIMATED(HAS(TOM).spent, 0);
    EXPECT_ESTIMATED(HAS(TIA).primary, NO_GUN);
}

Test(purchases, a_gun_dropped_for_a_teammate_is_paid_by_the_giver)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TOM, WEAPON_MP5NAVY);
    server_hand_over(server, TOM, TIA, WEAPON_MP5NAVY);
    EXPECT_ESTIMATED(HAS(TOM).primary, NO_GUN);
    server_get(server, TOM, WEAPON_MP5NAVY);
    EXPECT_ESTIMATED(HAS(TOM).spent, 3000);
    EXPECT_ESTIMATED(HAS(TIA).spent, 0);
    EXPECT_ESTIMATED(HAS(TIA).equipment_value, 1500);
}

Test(purchases, a_script_may_drop_and_rebuy_within_one_snapshot)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TOM, WEAPON_GALIL);
    server->now += 1;
    server_drop(server, TOM, WEAPON_GALIL);
    server_sound(server, TOM, SOUND_GOT_WEAPON, 1);
    EXPECT_ESTIMATED(HAS(TOM).spent, 4000);
}

Test(purchases, a_gun_is_free_after_the_buy_time_or_if_his_side_cannot_buy_it)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_get(server, TIA, WEAPON_M4A1);
    server_end_freeze(server);
    server->now += 100;
    server_get(server, TOM, WEAPON_AK47);
    EXPECT_ESTIMATED(HAS(TOM).money, 4050);
    EXPECT_ESTIMATED(HAS(TIA).money, 4050);
}

Test(purchases, in_hindsight_a_gun_first_seen_late_was_bought_in_the_buy_time)
{
    for (int sounds = 0; sounds <= 1; sounds++) {
        g_autoptr(GameServer) server = server_after_pistol_round();
        server_sound(server, TOM, SOUND_GOT_WEAPON, sounds);
        server_end_freeze(server);
        const double buying_over = server->now;
        server->now += 40;
        server_hold(server, TOM, WEAPON_SG552);
        EXPECT_ESTIMATED(HAS(TOM).money, 550);
        server_finish(server);
        EXPECT_ESTIMATED(economy_of_person(server->live, TOM, buying_over).primary, NO_GUN);
        EXPECT_ESTIMATED(HAD(TOM, buying_over).primary, WEAPON_SG552);
        EXPECT_ESTIMATED(HAD(TOM, buying_over).money, 550);
    }
}

Test(purchases, recorded_values_win_and_settle_the_rest)
{
    g_autoptr(GameServer) server = server_at_start();
    server_tell(server, CAL, READOUT_MONEY, 800);
    server_end_round(server, SIDE_T, REASON_ELIMINATION);
    server_tell(server, CAL, READOUT_MONEY, 2222);
    server_next_round(server);
    server_tell(server, CAL, READOUT_MONEY, 1572);
    server_sound(server, CAL, SOUND_GOT_ARMOUR, 1);
    EXPECT_RECORDED(HAS(CAL).money, 1572);
    EXPECT_RECORDED(HAS(CAL).spent, 650);
    EXPECT_ESTIMATED(HAS(CAL).helmet, false);
    server_tell(server, CAL, READOUT_ARMOUR, 37);
    server_tell(server, CAL, READOUT_HELMET, true);
    server_tell(server, CAL, READOUT_MONEY, READOUT_HIDDEN);
    EXPECT_RECORDED(HAS(CAL).armour, 37);
    EXPECT_RECORDED(HAS(CAL).helmet, true);
    EXPECT_ESTIMATED(HAS(CAL).money, 1572);
}

Test(purchases, a_players_own_demo_has_only_what_others_show)
{
    g_autoptr(GameServer) server = server_new((EconomyOptions){0});
    server->timeline->kind = DEMO_POV;
    server->timeline->parts[0].recorder = TOM;
    server_restart(server);
    server_win(server, SIDE_T, REASON_ELIMINATION);
    EXPECT_ESTIMATED(HAS(TOM).money, 4050);
    EXPECT_UNKNOWN(HAS(TIA).money);
    EXPECT_UNKNOWN(HAS(TIA).primary);
    EXPECT_UNKNOWN(HAS(TIA).armour);
    server_hold(server, TIA, WEAPON_AK47);
    server_hold(server, TIA, WEAPON_KNIFE);
    server_sound(server, TIA, SOUND_HIT_HELMET, 1);
    EXPECT_ESTIMATED(HAS(TIA).equipment_value, 3500);
}
