#include "tests/demo/fixtures.h"

static const Vec3 NOWHERE, BOMB_SPOT = {230, 0, 0};

static Thing thrown(const char *model, int owner)
{
    return (Thing){.model = model, .velocity = {300, 0, 0}, .move_type = 10, .solid = 2, .owner = owner};
}

Test(objects, a_renamed_grenade_is_known_by_its_blast_at_any_entity_number)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    for (int number = 100; number < THINGS_MAX; number++)
        writer->things[number] = (Thing){.model = "p_default"};
    writer->things[THINGS_MAX - 1] = thrown("w_snowball", 2);
    writer->things[90] = thrown("w_snowball", 1);
    writer->things[90].origin.y = 500;
    writer_play(writer, 1);
    writer->things[THINGS_MAX - 1].model = NULL;
    writer_he_blast(writer, (Vec3){300, 0, 0});
    writer_play(writer, 0.2F);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->grenade_count, 1);
    cr_expect(timeline->grenades[0].kind == WEAPON_HEGRENADE &&
              timeline->grenades[0].thrower == id_named(timeline, "Bob"));
    cr_expect_eq(nth_event(timeline, EVENT_HE_DETONATE, 0)->actor, id_named(timeline, "Bob"));
    Pose pose;
    cr_expect(track_pose_at(&timeline->grenades[0].path, 1.5, &pose) && fabsf(pose.origin.x - 150) < 1);
}

Test(objects, a_number_reused_at_once_is_another_grenade)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer->things[90] = thrown("w_flashbang", 1);
    writer_play(writer, 1);
    writer->things[90] = thrown("w_flashbang", 2);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->grenade_count, 2);
    cr_expect_neq(timeline->grenades[0].thrower, timeline->grenades[1].thrower);
}

Test(objects, smoke_and_blasts_need_no_entity_and_decoy_flashes_do_not_count)
{
    const Vec3 centre = {-300, 40, 0};
    Writer *writer = duel(DEMO_HLTV, 1);
    writer_he_blast(writer, centre);
    writer_sound(writer, "flashbang-1", 300, centre);
    writer_sound(writer, "flashbang-1", 0, BOMB_SPOT);
    writer_event(writer, "createsmoke", 0, 1, centre, NOWHERE);
    for (int second = 0; second < 5; second++) {
        writer_event(writer, "createsmoke", 0, 4, BOMB_SPOT, centre);
        writer_play(writer, 1);
    }
    writer_play(writer, 3);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert(timeline->smoke_count == 1 && count_events(timeline, EVENT_FLASH_DETONATE) == 1);
    cr_expect(timeline->smokes[0].centre.x == centre.x && timeline->smokes[0].thrower == NOBODY);
    cr_expect(timeline->smokes[0].span.to >= 6 && timeline->smokes[0].span.to < 6.5);
    cr_expect_eq(nth_event(timeline, EVENT_HE_DETONATE, 0)->position.z, centre.z);
}

Test(objects, a_smoke_detonates_once_in_whatever_order_it_is_told)
{
    /* d is the detonation, p a puff, and a space the end of a packet. */
    const char *const orders[] = {"dp", "pd", "p d", "pdd", "d pd"};
    const Vec3 centre = {300, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        Writer *writer = duel(DEMO_HLTV, 1);
        writer->things[90] = thrown("w_smokegrenade", 2);
        writer_play(writer, 1);
        for (const char *sign = orders[i]; *sign; sign++)
            if (*sign == ' ')
                writer_play(writer, 0);
            else
                writer_event(writer, "createsmoke", 0, *sign == 'd' ? 1 : 4, centre, centre);
        writer_play(writer, 1);
        g_autoptr(Timeline) timeline = read_written(writer);
        cr_assert(timeline->smoke_count == 1 && count_events(timeline, EVENT_SMOKE_DETONATE) == 1, "%s",
                  orders[i]);
        cr_expect_eq(timeline->smokes[0].thrower, id_named(timeline, "Bob"));
        cr_expect_eq(nth_event(timeline, EVENT_SMOKE_DETONATE, 0)->actor, id_named(timeline, "Bob"));
    }
}

Test(objects, a_last_puff_does_not_bring_its_cloud_into_the_next_round)
{
    Writer *writer = duel(DEMO_POV, 1);
    writer_event(writer, "createsmoke", 0, 1, BOMB_SPOT, NOWHERE);
    writer_play(writer, 1);
    writer_round_start(writer);
    writer_event(writer, "createsmoke", 0, 4, BOMB_SPOT, BOMB_SPOT);
    writer_play(writer, 2);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->smoke_count, 1);
    EXPECT_NEAR(timeline->smokes[0].span.to, 2);
}

Test(objects, a_fast_grenade_keeps_its_thrower_at_four_snapshots_a_second)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer->step = 0.25F;
    writer->things[90] = thrown("w_hegrenade", 2);
    writer->things[90].velocity.x = 900;
    writer_play(writer, 1.5F);
    writer->things[90].model = NULL;
    writer_he_blast(writer, writer->things[90].origin);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_expect_eq(nth_event(timeline, EVENT_HE_DETONATE, 0)->actor, id_named(timeline, "Bob"));
}

static void expect_bomb(const Timeline *timeline, double time, BombState state, const char *name)
{
    const BombStatus *bomb = timeline_bomb_at(timeline, time);
    cr_expect_eq(bomb->state, state, "state %d at %.1f", bomb->state, time);
    cr_expect_eq(bomb->person, name ? id_named(timeline, name) : NOBODY, "person at %.1f", time);
}

static void start_defusing(Writer *writer, float then_play)
{
    writer_sound(writer, "c4_disarm", 90, BOMB_SPOT);
    writer_play(writer, then_play);
}

Test(objects, a_defuse_ends_when_the_defuser_leaves_shoots_or_runs_out_of_time)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer->things[90] = (Thing){.model = "w_c4", .origin = BOMB_SPOT, .owner = 1};
    writer_message(writer, "BombDrop", "pb", BOMB_SPOT, 1);
    writer_play(writer, 1);
    start_defusing(writer, 1);
    writer->things[2].origin.y += 40;
    writer_play(writer, 1);
    start_defusing(writer, 1);
    writer_event(writer, "ak47", 2, 0, BOMB_SPOT, NOWHERE);
    writer_play(writer, 1);
    start_defusing(writer, 12);
    writer_sound(writer, "c4_explode1", 90, BOMB_SPOT);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    for (int second = 3; second <= 8; second++)
        expect_bomb(timeline, second + 0.5, second % 2 ? BOMB_PLANTED : BOMB_DEFUSING,
                    second % 2 ? "Ann" : "Bob");
    expect_bomb(timeline, 19, BOMB_PLANTED, "Ann");
    expect_bomb(timeline, 20.5, BOMB_EXPLODED, "Ann");
    EXPECT_NEAR(timeline_bomb_at(timeline, 19)->planted_at, 3);
}

Test(objects, a_shot_in_the_packet_that_starts_a_defuse_does_not_end_it)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer_message(writer, "BombDrop", "pb", BOMB_SPOT, 1);
    writer_play(writer, 1);
    writer_sound(writer, "c4_disarm", 90, BOMB_SPOT);
    writer_event(writer, "ak47", 2, 0, BOMB_SPOT, NOWHERE);
    writer_play(writer, 2);
    g_autoptr(Timeline) timeline = read_written(writer);
    expect_bomb(timeline, 5, BOMB_DEFUSING, "Bob");
}

Test(objects, one_who_runs_past_the_bomb_is_not_its_defuser)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    Thing *runner = writer_player(writer, 3, "Cy", SIDE_CT);
    runner->origin.x = BOMB_SPOT.x - 220;
    runner->velocity.x = 200;
    writer_message(writer, "BombDrop", "pb", BOMB_SPOT, 1);
    writer_play(writer, 1);
    start_defusing(writer, 2);
    g_autoptr(Timeline) timeline = read_written(writer);
    expect_bomb(timeline, 5, BOMB_DEFUSING, "Bob");
}

Test(objects, a_bomb_planted_before_the_recording_has_no_plant_time)
{
    Writer *writer = writer_new(DEMO_HLTV, "cstrike");
    writer->things[90] = (Thing){.model = "w_c4", .origin = BOMB_SPOT};
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    expect_bomb(timeline, 0.5, BOMB_PLANTED, NULL);
    cr_expect(isnan(timeline_bomb_at(timeline, 0.5)->planted_at) &&
              count_events(timeline, EVENT_BOMB_PLANTED) == 0);
}

Test(objects, a_dropped_bomb_without_an_entity_lies_where_its_carrier_fell)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer->things[1].body = 1;
    writer_play(writer, 2);
    writer_kill(writer, 2, 1);
    writer_play(writer, 2);
    g_autoptr(Timeline) timeline = read_written(writer);
    expect_bomb(timeline, 2, BOMB_CARRIED, "Ann");
    expect_bomb(timeline, 4, BOMB_DROPPED, NULL);
    cr_expect_eq(nth_event(timeline, EVENT_BOMB_DROPPED, 0)->position.x, 100);
}

Test(objects, a_hostage_lasts_until_rescued_killed_or_the_next_round)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    for (int i = 0; i < 3; i++)
        writer->things[50 + i] = (Thing){.model = "hostage", .origin = {i, 0, 0}, .solid = 3};
    writer_play(writer, 1);
    writer->things[51].solid = 0;
    writer_play(writer, 0);
    writer->things[52].hidden = true;
    writer_message(writer, "SendAudio", "bs", 0, "%!MRAD_rescued");
    writer_play(writer, 0.9F);
    writer_round_start(writer);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->hostage_count, 4);
    EXPECT_NEAR(timeline->hostages[0].span.to, 3);
    EXPECT_NEAR(timeline->hostages[1].span.to, 2);
    EXPECT_NEAR(timeline->hostages[2].span.to, 2.1);
    cr_expect_eq(nth_event(timeline, EVENT_HOSTAGE_RESCUED, 0)->position.x, 2);
}

static size_t hostages_among(const char *map, const char *model, int move_type)
{
    Writer *writer = writer_new(DEMO_HLTV, "cstrike");
    writer_change_map(writer, "cstrike", map);
    writer->things[50] = (Thing){.model = model, .move_type = move_type, .solid = 3};
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    return timeline->hostage_count;
}

Test(objects, a_hostage_may_have_any_model)
{
    cr_expect_eq(hostages_among("cs_lab", "scientist", 4), 1);
    cr_expect_eq(hostages_among("cs_lab", "barney", 4), 1);
    cr_expect_eq(hostages_among("cs_lab", "barney", 0), 0, "a prop");
    cr_expect_eq(hostages_among("de_lab", "barney", 4), 0, "a plugin's monster");
}

static bool brush_outlasts_vanishing(DemoKind kind, bool heard_breaking)
{
    Writer *writer = duel(kind, 1);
    writer->things[40] = (Thing){.model = "*2", .velocity = {0, 0, 100}};
    writer_play(writer, 1);
    writer->things[40].velocity.z = 0;
    writer_play(writer, 1);
    writer->things[40].hidden = true;
    if (heard_breaking)
        writer_sound(writer, "bustglass1", 40, NOWHERE);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert(timeline->mover_count == 1 && timeline->movers[0].brush_model == 2);
    const MoverState *last = &timeline->movers[0].states[timeline->movers[0].state_count - 1];
    EXPECT_NEAR(last->origin.z, 100);
    return last->present;
}

Test(objects, a_door_is_followed_and_is_broken_only_if_the_demo_can_tell)
{
    cr_expect(!brush_outlasts_vanishing(DEMO_HLTV, false));
    cr_expect(brush_outlasts_vanishing(DEMO_POV, false));
    cr_expect(!brush_outlasts_vanishing(DEMO_POV, true));
}

Test(objects, the_director_s_picks_name_people)
{
    g_autoptr(Timeline) timeline = read_bytes_of(writer_example(DEMO_HLTV));
    cr_assert_eq(timeline->pick_count, 1);
    cr_expect(timeline->picks[0].primary == id_named(timeline, "Bob") && timeline->picks[0].priority == 5);
}
