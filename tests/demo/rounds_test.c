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
