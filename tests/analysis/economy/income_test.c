#include "tests/analysis/economy/expect.h"

Test(income, kills_pay_at_once_and_team_kills_cost)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_kill(server, TOM, CAL);
    server_kill(server, TIA, TED);
    server_kill(server, CAT, CID);
    server_kill(server, TIM, TIM);
    server_change(server, COL)->is_vip = true;
    server->now += 1;
    server_kill(server, TOD, COL);
    EXPECT_ESTIMATED(HAS(TOM).money, 4350);
    EXPECT_ESTIMATED(HAS(TIA).money, 750);
    EXPECT_ESTIMATED(HAS(CAT).money, 0);
    EXPECT_ESTIMATED(HAS(TIM).money, 4050);
    EXPECT_ESTIMATED(HAS(TOD).money, 6550);
}

Test(income, each_ending_has_its_pay)
{
    const struct {
        Side winner;
        RoundReason reason;
        int dead_t, living_t, ct;
    } endings[] = {{SIDE_T, REASON_BOMB_EXPLODED, 3500, 3500, 1400},
                   {SIDE_CT, REASON_BOMB_DEFUSED, 2200, 2200, 3250},
                   {SIDE_CT, REASON_ELIMINATION, 1400, 1400, 3250},
                   {SIDE_CT, REASON_TIME, 1400, 0, 3250},
                   {SIDE_NONE, REASON_DRAW, 0, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autoptr(GameServer) server = server_at_start();
        server_kill(server, CAT, TOM);
        server_win(server, endings[i].winner, endings[i].reason);
        EXPECT_ESTIMATED(HAS(TOM).money, 800 + endings[i].dead_t);
        EXPECT_ESTIMATED(HAS(TIA).money, 800 + endings[i].living_t);
        EXPECT_ESTIMATED(HAS(CAL).money, 800 + endings[i].ct);
    }
}

Test(income, the_loss_bonus_climbs_one_ladder_and_then_the_other)
{
    g_autoptr(GameServer) server = server_at_start();
    int money = 800;
    for (const int *bonus = (const int[]){1400, 1900, 2400, 2900, 3400, 0}; *bonus; bonus++) {
        server_win(server, SIDE_T, REASON_ELIMINATION);
        EXPECT_ESTIMATED(HAS(CAL).money, money += *bonus);
    }
    EXPECT_ESTIMATED(HAS(TOM).money, MONEY_MAX);
    const PersonId joiner = server_connect(server, "Joe", SIDE_T);
    money = 800;
    for (const int *bonus = (const int[]){1500, 2000, 2500, 3000, 3000, 0}; *bonus; bonus++) {
        server_win(server, SIDE_CT, REASON_ELIMINATION);
        EXPECT_ESTIMATED(HAS(joiner).money, money += *bonus);
    }
    server_finish(server);
    EXPECT_ESTIMATED(last_round_of(server, SIDE_T).loss_bonus, 3000);
    EXPECT_ESTIMATED(last_round_of(server, SIDE_CT).loss_bonus, 1500);
}

static void add_hostage(GameServer *server, Vec3 place)
{
    Timeline *timeline = server->timeline;
    APPEND(timeline->hostages, timeline->hostage_count, (Hostage){.span = {server->now, INFINITY}});
    track_add(&timeline->hostages[timeline->hostage_count - 1].track,
              (Pose){.time = (float)server->now, .origin = place});
}

Test(income, hostages_pay_for_leading_rescuing_and_standing)
{
    g_autoptr(GameServer) server = server_at_start();
    add_hostage(server, server_place_of(CAL));
    add_hostage(server, server_place_of(COL));
    server_sound(server, CAL, SOUND_HOSTAGE_FOLLOWS, 2);
    EXPECT_ESTIMATED(HAS(CAL).money, 950);
    Event *rescue = timeline_add_event(server->timeline, server->now, EVENT_HOSTAGE_RESCUED, NOBODY, NOBODY);
    rescue->has_position = true;
    rescue->position = server_place_of(CAL);
    server->timeline->hostages[0].span.to = server->now;
    EXPECT_ESTIMATED(HAS(CAL).money, 1950);
    server_win(server, SIDE_T, REASON_TIME);
    EXPECT_ESTIMATED(HAS(TOM).money, 800 + 3250 + 150);
    EXPECT_ESTIMATED(HAS(CAT).money, 800);
    server_sound(server, COL, SOUND_HOSTAGE_FOLLOWS, 1);
    EXPECT_ESTIMATED(HAS(COL).money, 800); /* that hostage was the last round's */
}

Test(income, a_rename_keeps_the_money_and_a_reconnection_or_watching_does_not)
{
    g_autoptr(GameServer) server = server_after_pistol_round();
    server_change(server, TOM)->name = "Thomas";
    server->timeline->people[TIA].present.to = server->now;
    server_change(server, TED)->side = SIDE_SPECTATOR;
    server_change(server, TIM)->side = SIDE_CT;
    EXPECT_ESTIMATED(HAS(TED).money, 0);
    const PersonId tia_again = server_connect(server, "Tia", SIDE_T);
    server_change(server, TED)->side = SIDE_T;
    EXPECT_ESTIMATED(HAS(TOM).money, 4050);
    EXPECT_ESTIMATED(HAS(TIM).money, 4050);
    EXPECT_UNKNOWN(HAS(TIA).money);
    EXPECT_ESTIMATED(HAS(tia_again).money, 800);
    EXPECT_ESTIMATED(HAS(TED).money, 800);
}
