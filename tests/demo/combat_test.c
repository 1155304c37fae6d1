#include "tests/demo/fixtures.h"

static const Vec3 SPOT = {100, 20, 36};

static void tell_health(Writer *writer, int entity, int health)
{
    writer_message(writer, "HLTV", "bb", entity, 128 + health);
}

Test(combat_records, each_hit_of_a_packet_has_its_own_loss_and_the_fatal_one_follows_the_kill)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    tell_health(writer, 1, 60);
    writer_play(writer, 1);
    writer_round_start(writer);
    writer_play(writer, 1);
    tell_health(writer, 2, 73);
    tell_health(writer, 2, 73);
    tell_health(writer, 2, 40);
    writer_kill(writer, 1, 2);
    tell_health(writer, 2, 0);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    const int lost[] = {HEALTH_UNKNOWN, 27, 33, 40}, left[] = {60, 73, 40, 0};
    cr_assert_eq(timeline->injury_count, 4);
    for (size_t i = 0; i < 4; i++)
        cr_expect(timeline->injuries[i].health_lost == lost[i] &&
                  timeline->injuries[i].health_left == left[i]);
    cr_expect_eq(timeline->injuries[3].victim, id_named(timeline, "Bob"));
}

Test(combat_records, in_a_rounds_first_packet_a_hit_is_the_old_rounds_and_a_weapon_the_new_ones)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer_round_start(writer);
    writer_play(writer, 5);
    tell_health(writer, 2, 73);
    writer_sound(writer, "gunpickup2", 1, SPOT);
    writer_round_start(writer);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    const double start = timeline->rounds[timeline->round_count - 1].start;
    cr_assert(timeline->injury_count == 1 && timeline->sound_count == 1);
    cr_expect(timeline->injuries[0].time < start && timeline->sounds[0].time == start);
    cr_expect_eq(status_named(timeline, "Bob", start)->health, 100);
}

Test(combat_records, sounds_are_kept_by_what_they_mean)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer_sound(writer, "bhit_helmet-1", 2, SPOT);
    writer_sound(writer, "headshot2", 50, SPOT); /* a hostage's */
    writer_sound(writer, "knife_hitwall1", 1, SPOT);
    writer_sound(writer, "knife_hit3", 1, SPOT);
    writer_sound(writer, "9mmclip1", 90, SPOT);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    const Sound *sounds = timeline->sounds;
    cr_assert_eq(timeline->sound_count, 3);
    cr_expect(sounds[0].kind == SOUND_HIT_HELMET && sounds[0].person == id_named(timeline, "Bob"));
    cr_expect(sounds[1].kind == SOUND_KNIFE_SLASH && sounds[1].person == id_named(timeline, "Ann"));
    cr_expect(sounds[2].kind == SOUND_GOT_AMMUNITION && sounds[2].person == NOBODY);
    EXPECT_NEAR(sounds[2].position.y, SPOT.y);
}

static Timeline *read_own_messages(DemoKind kind)
{
    Writer *writer = duel(kind, 1);
    writer_message(writer, "Money", "lb", 800, 0);
    writer_message(writer, "Battery", "w", 95);
    writer_message(writer, "ArmorType", "b", 1);
    writer_message(writer, "Damage", "bblp", 9, 30, 2, SPOT);
    writer_message(writer, "Damage", "bblp", 0, 140, 2, SPOT);
    writer_message(writer, "ScreenFade", "wwwbbbb", 4096, 0, 0, 0, 0, 0, 255);
    writer_message(writer, "ScreenFade", "wwwbbbb", 6 * 4096, 2048, 0, 255, 255, 255, 200);
    writer_play(writer, 1);
    return read_written(writer);
}

Test(combat_records, the_recorders_own_values_are_kept_and_a_proxys_are_not)
{
    g_autoptr(Timeline) pov = read_own_messages(DEMO_POV), hltv = read_own_messages(DEMO_HLTV);
    cr_expect_eq(hltv->readout_count + hltv->injury_count + hltv->whiteout_count, 0);
    cr_assert(pov->readout_count == 3 && pov->injury_count == 2 && pov->whiteout_count == 1);
    cr_expect(pov->readouts[0].kind == READOUT_MONEY && pov->readouts[0].value == 800);
    cr_expect(pov->readouts[1].kind == READOUT_ARMOUR && pov->readouts[1].value == 95);
    cr_expect(pov->readouts[2].kind == READOUT_HELMET && pov->readouts[2].value == 1);
    cr_expect(pov->injuries[0].health_lost == 30 && pov->injuries[0].absorbed == 9 &&
              pov->injuries[0].has_source);
    cr_expect(pov->injuries[1].health_lost == 70 && pov->injuries[1].health_left == 0);
    cr_expect(pov->whiteouts[0].fade == 6 && pov->whiteouts[0].hold == 0.5F &&
              pov->whiteouts[0].alpha == 200);
}

Test(combat_records, told_money_is_kept_when_it_changes_or_is_hidden)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    const int told[] = {-1, 800, 800, 150, -1, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(told); i++)
        writer_message(writer, "Account", "bl", 2, told[i]);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->readout_count, 3);
    cr_expect(timeline->readouts[1].value == 150 && timeline->readouts[2].value == READOUT_HIDDEN);
}

Test(combat_records, a_missing_assister_means_none_once_the_server_has_named_one)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer_player(writer, 3, "Cy", SIDE_T);
    writer_play(writer, 1);
    writer_message(writer, "DeathMsg", "bbbslp", 1, 2, 0, "ak47", 1, SPOT);
    writer_message(writer, "DeathMsg", "bbbslbl", 1, 2, 0, "ak47", 6, 3, 0x28);
    writer_message(writer, "DeathMsg", "bbbslp", 1, 2, 0, "ak47", 1, SPOT);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    const Event *helped = nth_event(timeline, EVENT_KILL, 1), *alone = nth_event(timeline, EVENT_KILL, 2);
    cr_expect_eq(nth_event(timeline, EVENT_KILL, 0)->told, 0);
    cr_expect_eq(helped->told, TOLD_ASSISTER | TOLD_DETAILS | TOLD_THROUGH_WALL | TOLD_FLASH_ASSIST);
    cr_expect_eq(helped->assister, id_named(timeline, "Cy"));
    cr_expect(alone->told == (TOLD_ASSISTER | TOLD_DETAILS) && alone->assister == NOBODY);
}

Test(combat_records, a_dropped_weapon_lies_until_it_is_taken)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    const Thing rifle = {.model = "w_ak47", .origin = SPOT, .move_type = 6, .solid = 1, .owner = 2};
    for (int drop = 0; drop < 2; drop++) {
        writer->things[70] = rifle;
        writer_play(writer, 2);
        writer->things[70].model = NULL;
        writer_play(writer, 1);
    }
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->loose_weapon_count, 2);
    const LooseWeapon *loose = timeline->loose_weapons;
    cr_expect(loose->weapon == WEAPON_AK47 && loose->dropper == id_named(timeline, "Bob"));
    EXPECT_NEAR(loose->span.to - loose->span.from, 1.9);
}

Test(combat_records, a_shot_tells_of_a_silencer_only_on_a_gun_that_takes_one)
{
    Writer *writer = duel(DEMO_HLTV, 1);
    writer_event(writer, "m4a1", 2, 0, SPOT, (Vec3){0});
    writer->event_switch = true;
    writer_event(writer, "m4a1", 2, 0, SPOT, (Vec3){0});
    writer_event(writer, "ak47", 2, 0, SPOT, (Vec3){0});
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->shot_count, 3);
    cr_expect(!timeline->shots[0].silenced && timeline->shots[1].silenced && !timeline->shots[2].silenced);
}

Test(combat_records, a_hit_that_is_told_after_the_recorders_health_fell_is_taken_off_once)
{
    Writer *writer = duel(DEMO_POV, 1);
    writer->health = 86;
    writer_play(writer, 0.1F);
    writer_message(writer, "Damage", "bblp", 0, 14, 0, SPOT);
    writer_play(writer, 1);
    writer_kill(writer, 2, 1);
    writer_play(writer, 0.1F);
    writer_message(writer, "Damage", "bblp", 0, 221, 0, SPOT);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(timeline->injury_count, 2);
    cr_expect(timeline->injuries[0].health_lost == 14 && timeline->injuries[0].health_left == 86);
    cr_expect(timeline->injuries[1].health_lost == 86 && timeline->injuries[1].health_left == 0);
}
