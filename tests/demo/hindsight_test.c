/* What a live viewer knows, and when. */
#include "demo/cut.h"
#include "tests/demo/fixtures.h"

static Timeline *read_live(Writer *writer)
{
    GBytes *demo = writer_finish(writer);
    const Reader file = reader_of(demo);
    Timeline *timeline =
        demo_read_bytes(file.data, file.size, &(DemoOptions){.without_hindsight = true}, NULL);
    timeline_free(read_bytes_of(demo));
    return timeline;
}

static ServerRound last_round_at(const Timeline *timeline, double time)
{
    g_autoptr(TimelineCut) cut = timeline_cut(timeline, time);
    return cut->timeline.rounds[cut->timeline.round_count - 1];
}

static Timeline *round_with_one_long_clock(float walking_speed)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer_round_start(writer);
    writer_message(writer, "RoundTime", "w", 105);
    writer->things[1].velocity.x = walking_speed;
    writer_play(writer, 5);
    return read_live(writer);
}

Test(hindsight, a_round_without_a_freeze_time_is_known_once_somebody_walks)
{
    g_autoptr(Timeline) walking = round_with_one_long_clock(200), standing = round_with_one_long_clock(0);
    cr_expect(isnan(last_round_at(walking, 3.2).freeze_end));
    EXPECT_NEAR(last_round_at(walking, 3.8).freeze_end, 3);
    EXPECT_NEAR(last_round_at(walking, 3.8).clock_zero, 108);
    cr_expect(isnan(last_round_at(standing, 7).freeze_end));
}

Test(hindsight, a_step_in_the_freeze_time_misleads_only_until_the_real_clock_comes)
{
    Writer *writer = duel(DEMO_HLTV, 3);
    writer_round_start(writer);
    writer_message(writer, "RoundTime", "w", 96);
    writer->things[1].velocity.x = 200;
    writer_play(writer, 2);
    writer_message(writer, "RoundTime", "w", 105);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_live(writer);
    EXPECT_NEAR(last_round_at(timeline, 5.1).freeze_end, 5);
    EXPECT_NEAR(last_round_at(timeline, 5.1).clock_zero, 110);
}

Test(hindsight, a_restart_ends_its_round_only_when_it_comes)
{
    Writer *writer = duel(DEMO_HLTV, 2);
    writer_message(writer, "TextMsg", "bs", 4, "#Game_will_restart_in");
    writer_play(writer, 3);
    writer_round_start(writer);
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_live(writer);
    cr_expect(isnan(last_round_at(timeline, 4.5).end));
    g_autoptr(TimelineCut) cut = timeline_cut(timeline, 5.5);
    cr_expect(cut->timeline.rounds[0].reason == REASON_RESTART && cut->timeline.rounds[1].after_restart);
}

Test(hindsight, a_side_that_is_learnt_late_holds_from_then_and_is_no_team_change)
{
    Writer *writer = writer_new(DEMO_POV, "cstrike");
    writer_player(writer, 1, "Ann", SIDE_T);
    writer_user_info(writer, 2, 2, "\\name\\Bob");
    writer_play(writer, 5);
    writer_message(writer, "Radar", "bp", 2, (Vec3){10, 20, 36});
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_live(writer);
    cr_expect(status_named(timeline, "Bob", 4)->life_unknown &&
              status_named(timeline, "Bob", 4)->side == SIDE_NONE);
    cr_expect(status_named(timeline, "Bob", 5.1)->alive &&
              status_named(timeline, "Bob", 5.1)->side == SIDE_T);
    cr_expect_eq(count_events(timeline, EVENT_TEAM_CHANGE), 0);
}

Test(hindsight, one_who_was_taken_for_another_goes_on_as_himself)
{
    Writer *writer = duel(DEMO_POV, 1);
    writer->things[3] = (Thing){.model = "player", .origin = {0, 300, 36}, .move_type = 3, .solid = 3};
    writer_message(writer, "TeamInfo", "bs", 3, "CT");
    writer_play(writer, 3);
    writer_user_info(writer, 3, 3, "\\name\\Cy\\*sid\\7");
    writer_play(writer, 1);
    g_autoptr(Timeline) timeline = read_live(writer);
    EXPECT_NEAR(person_named(timeline, "Player 3")->present.to, 4);
    cr_expect_eq(person_named(timeline, "Cy")->steam_id, 7);
    cr_expect(status_named(timeline, "Cy", 4.5)->side == SIDE_CT && is_placed(timeline, "Cy", 4.5));
}

/* It goes off at 1 s, and puffs every second for 21 but for those lost. */
static Timeline *smoke_with_lost_puffs(int first_lost, int last_lost)
{
    const Vec3 spot = {200, 50, 0};
    Writer *writer = duel(DEMO_HLTV, 1);
    writer_event(writer, "createsmoke", 0, 1, spot, (Vec3){0});
    for (int puff = 1; puff <= 21; puff++) {
        writer_play(writer, 1);
        if (puff < first_lost || puff > last_lost)
            writer_event(writer, "createsmoke", 0, 4, spot, spot);
    }
    writer_play(writer, 5);
    return read_live(writer);
}

Test(hindsight, a_smoke_outlasts_lost_puffs_and_ends_on_time)
{
    g_autoptr(Timeline) timeline = smoke_with_lost_puffs(5, 6);
    g_autoptr(TimelineCut) during = timeline_cut(timeline, 23.2), after = timeline_cut(timeline, 23.3);
    cr_expect(during->timeline.smoke_count == 1 && isinf(during->timeline.smokes[0].span.to));
    EXPECT_NEAR(after->timeline.smokes[0].span.to, 23.25);
}

Test(hindsight, a_smoke_that_was_seen_to_end_comes_back_as_another)
{
    g_autoptr(Timeline) timeline = smoke_with_lost_puffs(5, 12);
    cr_assert(timeline->smoke_count == 2 && count_events(timeline, EVENT_SMOKE_DETONATE) == 1);
    EXPECT_NEAR(timeline->smokes[0].span.to, 8.25);
    EXPECT_NEAR(timeline->smokes[1].span.from, 14);
}

Test(hindsight, the_recording_s_clock_runs_on_to_the_newest_packet_of_a_pause)
{
    Writer *writer = duel(DEMO_HLTV, 2);
    writer->step = 0.03F;
    for (int i = 0; i < 50; i++) {
        writer_play(writer, 0);
        writer->server_time = WRITER_START_SECONDS + 2;
    }
    g_autoptr(DemoReader) reader = demo_reader_new("", &(DemoOptions){.without_hindsight = true}, NULL);
    cr_assert(demo_reader_feed(reader, reader_over(writer->file->data, writer->file->len), NULL));
    const Timeline *timeline = demo_reader_timeline(reader);
    EXPECT_NEAR(timeline->duration, 2);
    EXPECT_NEAR(timeline_to_recording_time(timeline, timeline->duration), 3.47);
    EXPECT_NEAR(timeline_from_recording_time(timeline, 3), 2);
    timeline_free(read_written(writer));
}
