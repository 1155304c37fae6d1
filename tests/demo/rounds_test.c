#include "tests/demo/fixtures.h"

static Writer *in_second_round(DemoKind kind)
{
    Writer *writer = duel(kind, 3);
    writer_round_start(writer);
    return writer;
}

static void send_clock(Writer *writer, int seconds, float then_play)
{
    writer_message(writer, "RoundTime", "w", seconds);
    if (then_play > 0)
        writer_play(writer, then_play);
}

static void expect_freeze(Writer *writer, double freeze_end, double clock_zero)
{
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_assert_eq(count_events(timeline, EVENT_FREEZE_END), 1);
    EXPECT_NEAR(timeline->rounds[1].freeze_end, freeze_end);
    cr_expect(isnan(clock_zero) ? isnan(timeline->rounds[1].clock_zero)
                                : fabs(timeline->rounds[1].clock_zero - clock_zero) < 0.02);
}

Test(rounds, the_old_clock_at_a_restart_does_not_end_the_freeze_time)
{
    Writer *writer = duel(DEMO_HLTV, 2);
    writer_message(writer, "TextMsg", "bss", 4, "#Game_will_restart_in", "1");
    writer_play(writer, 1);
    writer_round_start(writer);
    send_clock(writer, 98, 4);
    send_clock(writer, 105, 1);
    expect_freeze(writer, 7, 112);
}

Test(rounds, a_clock_resent_on_spawning_does_not_end_the_freeze_time)
{
    Writer *writer = in_second_round(DEMO_POV);
    writer->restrictions = 2;
    send_clock(writer, 6, 2);
    send_clock(writer, 4, 4);
    writer->restrictions = 0;
    send_clock(writer, 180, 2);
    send_clock(writer, 177, 1);
    expect_freeze(writer, 9, 189);
}

Test(rounds, without_a_freeze_time_play_begins_with_the_round)
{
    Writer *writer = in_second_round(DEMO_POV);
    send_clock(writer, 0, 0);
    send_clock(writer, 105, 2);
    expect_freeze(writer, 3, 108);

    writer = in_second_round(DEMO_HLTV);
    send_clock(writer, 105, 2);
    expect_freeze(writer, 3, 108);
}

Test(rounds, a_hidden_clock_stays_unknown_while_the_recorder_feels_the_freeze_end)
{
    Writer *writer = in_second_round(DEMO_POV);
    writer->restrictions = 2;
    writer_play(writer, 5);
    writer->restrictions = 0;
    writer_play(writer, 1);
    expect_freeze(writer, 8, NAN);
}

/* A pause that begins `after` seconds into a freeze time of 6, and is followed by a whole freeze time. */
static void pause_match(Writer *writer, float after, int seconds)
{
    if (after > 0)
        writer_play(writer, after);
    send_clock(writer, seconds, (float)seconds);
    send_clock(writer, 6, 6);
    writer->restrictions = 0;
    send_clock(writer, 105, 1);
}

Test(rounds, a_plugin_s_pause_is_part_of_the_freeze_time)
{
    for (int after = 0; after <= 2; after++)
        for (DemoKind kind = DEMO_HLTV; kind <= DEMO_POV; kind++) {
            const int seconds = kind == DEMO_POV ? 60 : 61;
            Writer *writer = in_second_round(kind);
            writer->restrictions = 2;
            if (kind == DEMO_POV)
                send_clock(writer, 6, 0);
            pause_match(writer, (float)after, seconds);
            expect_freeze(writer, 9 + after + seconds, 114 + after + seconds);
        }
}

/* The second round has 105 s after a freeze time of 6, and the third starts at 10 s. */
static Writer *in_third_round(void)
{
    Writer *writer = in_second_round(DEMO_HLTV);
    writer_play(writer, 6);
    send_clock(writer, 105, 1);
    writer_round_start(writer);
    return writer;
}

Test(rounds, a_pause_as_long_as_a_round_is_told_by_the_rounds_before)
{
    for (int seconds = 60; seconds <= 120; seconds += 15) {
        Writer *writer = in_third_round();
        pause_match(writer, 1, seconds);
        g_autoptr(Timeline) timeline = read_written(writer);
        EXPECT_NEAR(timeline->rounds[2].freeze_end, 17 + seconds);
        cr_expect_eq(count_events(timeline, EVENT_FREEZE_END), 2);
    }
}

Test(rounds, another_round_length_is_believed_once_somebody_walks)
{
    for (int idle = 0; idle <= 2; idle += 2) {
        Writer *writer = in_third_round();
        writer_play(writer, 6);
        send_clock(writer, 100, 0);
        if (idle)
            writer_play(writer, (float)idle);
        writer->things[2].velocity.y = 200;
        writer_play(writer, 1);
        g_autoptr(Timeline) timeline = read_written(writer);
        EXPECT_NEAR(timeline->rounds[2].freeze_end, idle ? 17.85 : 16);
        EXPECT_NEAR(timeline->rounds[2].clock_zero, 116);
    }
}

Test(rounds, a_skip_across_a_round_s_end_leaves_its_last_events_in_it)
{
    Writer *writer = in_third_round();
    writer_play(writer, 5);
    writer_kill(writer, 2, 1);
    writer_he_blast(writer, (Vec3){100, 0, 0});
    writer_message(writer, "TeamScore", "sw", "CT", 5);
    writer_player(writer, 1, "Ann", SIDE_T)->origin.y = writer->things[2].origin.y = 900;
    writer_round_start(writer);
    writer_play(writer, 2);
    send_clock(writer, 105, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    const ServerRound *ended = &timeline->rounds[2], *next = &timeline->rounds[3];
    const Event *kill = nth_event(timeline, EVENT_KILL, 0);
    cr_expect(kill->time < next->start && nth_event(timeline, EVENT_HE_DETONATE, 0)->time < next->start);
    cr_expect(kill->has_position && kill->position.y == 0);
    cr_expect(!status_named(timeline, "Ann", kill->time)->alive && status_named(timeline, "Ann", 15)->alive);
    cr_expect(ended->end < ended->close && ended->winner == SIDE_CT && ended->reason == REASON_ELIMINATION);
    cr_expect(ended->score_ct == 4 && next->score_ct == 5 && timeline->skip_count == 1);
    EXPECT_NEAR(next->start, 15);
    EXPECT_NEAR(next->freeze_end, 17);
}

Test(rounds, a_proxy_s_own_sign_of_a_start_parts_the_old_round_s_kills_from_the_new)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer_event(writer, "decal_reset", 0, 0, (Vec3){0}, (Vec3){0});
    writer_kill(writer, 2, 1);
    writer_message(writer, "HLTV", "bb", 0, 228);
    writer_kill(writer, 0, 2);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_expect_lt(nth_event(timeline, EVENT_KILL, 0)->time, timeline->rounds[1].start);
    cr_expect_eq(nth_event(timeline, EVENT_KILL, 1)->time, timeline->rounds[1].start);
}

Test(rounds, a_clock_just_before_the_sign_of_a_start_is_the_new_round_s)
{
    Writer *writer = duel(DEMO_POV, 3);
    send_clock(writer, 0, 0);
    send_clock(writer, 105, 0);
    writer_round_start(writer);
    writer_play(writer, 2);
    expect_freeze(writer, 3, 108);
}

static void expect_ending(Writer *writer, Side winner, RoundReason reason)
{
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_expect_eq(count_events(timeline, EVENT_ROUND_END), 1);
    cr_expect_eq(timeline->rounds[0].winner, winner);
    cr_expect_eq(timeline->rounds[0].reason, reason);
}

Test(rounds, the_text_the_sound_or_the_score_alone_ends_a_round)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer_message(writer, "TextMsg", "bs", 4, "#Target_Saved");
    expect_ending(writer, SIDE_CT, REASON_TIME);

    writer = duel(DEMO_HLTV, 3);
    writer_message(writer, "SendAudio", "bs", 0, "%!MRAD_terwin");
    expect_ending(writer, SIDE_T, REASON_UNKNOWN);

    writer = duel(DEMO_HLTV, 3);
    writer_kill(writer, 2, 1);
    writer_message(writer, "TextMsg", "bs", 4, "Blue team takes it!");
    writer_message(writer, "TeamScore", "sw", "CT", 5);
    expect_ending(writer, SIDE_CT, REASON_ELIMINATION);
}

Test(rounds, signs_spread_over_packets_are_one_ending)
{
    Writer *writer = duel(DEMO_POV, 3);
    writer_message(writer, "TeamScore", "sw", "TERRORIST", 4);
    writer_play(writer, 0);
    writer_message(writer, "TextMsg", "bs", 4, "#Hostages_Not_Rescued");
    expect_ending(writer, SIDE_T, REASON_TIME);
}

Test(rounds, scores_that_swap_sides_end_no_round)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer_message(writer, "TeamScore", "sw", "TERRORIST", 4);
    writer_message(writer, "TeamScore", "sw", "CT", 3);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_expect_eq(count_events(timeline, EVENT_ROUND_END), 0);
}

Test(rounds, a_wiped_score_is_a_restart_even_unannounced)
{
    Writer *writer = in_second_round(DEMO_HLTV);
    writer_message(writer, "TeamScore", "sw", "TERRORIST", 0);
    writer_message(writer, "TeamScore", "sw", "CT", 0);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_written(writer);
    cr_expect(timeline->rounds[0].reason == REASON_RESTART && timeline->rounds[0].score_ct == 4);
    cr_expect(timeline->rounds[1].after_restart && timeline->rounds[1].score_ct == 0);
    cr_expect_eq(count_events(timeline, EVENT_RESTART), 1);
}
