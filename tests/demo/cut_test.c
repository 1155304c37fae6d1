#include "demo/builder.h"
#include "demo/cut.h"
#include "tests/demo/fixtures.h"

static Timeline *one_round(void)
{
    Timeline *timeline = timeline_new();
    timeline_add_part(timeline, "de_depot", "cstrike", 0);
    const PersonId ann = timeline_add_person(timeline, 1, (Status){.name = "Ann", .alive = true});
    timeline_set_status(timeline, ann, (Status){.time = 30, .name = "Ann"});
    track_add(&timeline->people[ann].track, (Pose){.time = 0});
    track_add(&timeline->people[ann].track, (Pose){.time = 30, .origin.x = 300});
    const PersonId bob = timeline_add_person(timeline, 2, (Status){.time = 20, .name = "Bob"});
    timeline_add_event(timeline, 30, EVENT_KILL, bob, ann);
    APPEND(timeline->rounds, timeline->round_count,
           (ServerRound){.freeze_end = 5,
                         .clock_zero = 110,
                         .end = 30,
                         .close = 35,
                         .winner = SIDE_CT,
                         .reason = REASON_ELIMINATION});
    APPEND(timeline->grenades, timeline->grenade_count, (Grenade){.flight = {8, 12}});
    APPEND(timeline->smokes, timeline->smoke_count, (Smoke){.span = {9, 25}});
    APPEND(timeline->hostages, timeline->hostage_count, (Hostage){.span = {0, 15}});
    timeline_end_part(timeline, 35);
    return timeline;
}

Test(cut, what_had_not_begun_is_missing_and_what_had_not_ended_is_open)
{
    g_autoptr(Timeline) whole = one_round();
    g_autoptr(TimelineCut) cut = timeline_cut(whole, 10);
    const Timeline *view = &cut->timeline;
    const ServerRound *round = view->rounds;
    cr_expect(view->duration == 10 && view->parts[0].span.to == 10 && round->close == 10);
    cr_expect(view->person_count == 1 && view->people[0].status_count == 1 && view->event_count == 0);
    cr_expect(round->freeze_end == 5 && round->clock_zero == 110 && isnan(round->end) && !round->winner &&
              !round->reason);
    cr_expect(isinf(view->people[0].present.to) && isinf(view->grenades[0].flight.to) &&
              isinf(view->smokes[0].span.to) && isinf(view->hostages[0].span.to));
    Pose pose;
    cr_assert(track_pose_at(&view->people[0].track, 10, &pose));
    EXPECT_NEAR(pose.origin.x, 100);
    cr_expect(whole->rounds[0].end == 30 && whole->smokes[0].span.to == 25);
}

Test(cut, its_own_moment_belongs_to_it)
{
    g_autoptr(Timeline) whole = one_round();
    g_autoptr(TimelineCut) before = timeline_cut(whole, -1), frozen = timeline_cut(whole, 4),
                           ended = timeline_cut(whole, 30);
    cr_expect_eq(before->timeline.part_count + before->timeline.person_count, 0);
    cr_expect(isnan(frozen->timeline.rounds[0].freeze_end) && isnan(frozen->timeline.rounds[0].clock_zero));
    cr_expect(ended->timeline.rounds[0].winner == SIDE_CT && ended->timeline.event_count == 1);
    cr_expect(ended->timeline.person_count == 2 && ended->timeline.smokes[0].span.to == 25);
}
