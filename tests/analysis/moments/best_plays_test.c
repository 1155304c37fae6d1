#include "analysis/moments/best_plays.h"
#include "demo/builder.h"
#include "tests/analysis/match/script.h"

#include <criterion/criterion.h>

enum { ANN, BOB, CY, DEE, EVA, FAY, GUS, HAL, IDA, ANNIKA };
enum { RED, BLUE };

static Timeline *timeline;

static void forget(void)
{
    timeline_free(timeline);
}

TestSuite(best_plays, .fini = forget);

/* `round` counts from 1, and `seconds` from the end of its freeze time. */
static double time_in(int round, double seconds)
{
    return timeline->rounds[round - 1].freeze_end + seconds;
}

static Event *kills(int round, double seconds, PersonId killer, PersonId victim)
{
    const double time = time_in(round, seconds);
    Person *who = &timeline->people[victim];
    Status status = *person_last_status(who, time);
    status.time = time;
    status.alive = false;
    APPEND(who->statuses, who->status_count, status);
    qsort(who->statuses, who->status_count, sizeof status, compare_times);
    return timeline_add_event(timeline, time, EVENT_KILL, killer, victim);
}

static void defuses(int round, double planted, double seconds, PersonId defuser)
{
    const BombStatus status = {
        .time = time_in(round, planted), .state = BOMB_PLANTED, .planted_at = time_in(round, planted)};
    APPEND(timeline->bomb, timeline->bomb_count, status);
    timeline_add_event(timeline, time_in(round, seconds), EVENT_BOMB_DEFUSED, defuser, NOBODY);
}

static GArray *cuts_for(BestPlayOptions options)
{
    qsort(timeline->events, timeline->event_count, sizeof(Event), compare_times);
    g_autoptr(Match) match = match_new(timeline, &(MatchOptions){.fuse_seconds = 35});
    g_autoptr(Spans) spans = spans_select(match, &(SpanOptions){0}, NULL);
    options.spans = spans;
    return best_plays_find(match, &options);
}

/* The captions, each followed by "; ". Lasts until the next call. */
static const char *captions(double seconds, int player, int team)
{
    static char text[1000];
    g_autoptr(GArray) cuts = cuts_for((BestPlayOptions){seconds, NULL, player, team});
    text[0] = '\0';
    for (guint i = 0; i < cuts->len; i++) {
        g_strlcat(text, g_array_index(cuts, PlayCut, i).caption, sizeof text);
        g_strlcat(text, "; ", sizeof text);
    }
    return text;
}

static void play_three_rounds(void)
{
    timeline = script_timeline("rbr");
    kills(1, 10, ANN, FAY);
    kills(1, 11, ANN, GUS);
    kills(2, 10, HAL, BOB);
    for (int i = 0; i < 3; i++)
        kills(3, 10 + i, CY, FAY + i)->weapon = WEAPON_AWP;
}

Test(best_plays, the_best_that_fit_are_kept_in_match_order)
{
    play_three_rounds();
    cr_expect_str_eq(captions(8, NO_PLAYER, NO_TEAM), "Cy gets 3 kills with the AWP; ");
    cr_expect_str_eq(captions(14, NO_PLAYER, NO_TEAM), "Ann gets 2 kills; Cy gets 3 kills with the AWP; ");
    cr_expect_str_eq(captions(90, NO_PLAYER, NO_TEAM),
                     "Ann gets 2 kills; Hal kills Bob; Cy gets 3 kills with the AWP; ");
    cr_expect_str_eq(captions(1, NO_PLAYER, NO_TEAM), "Hal kills Bob; ");
}

Test(best_plays, can_be_limited_to_a_player_or_a_team)
{
    play_three_rounds();
    cr_expect_str_eq(captions(90, ANN, NO_TEAM), "Ann gets 2 kills; ");
    cr_expect_str_eq(captions(90, NO_PLAYER, BLUE), "Hal kills Bob; ");
    cr_expect_str_eq(captions(90, ANN, BLUE), "");
}

Test(best_plays, dead_time_is_cut_out_and_every_kill_stays_in)
{
    timeline = script_timeline("r");
    const double seconds[] = {5, 8, 30};
    for (int i = 0; i < 3; i++)
        kills(1, seconds[i], ANN, FAY + i);
    g_autoptr(GArray) cuts = cuts_for((BestPlayOptions){90, NULL, NO_PLAYER, NO_TEAM});
    cr_assert_eq(cuts->len, 2);
    const PlayCut *list = (const PlayCut *)cuts->data;
    cr_expect(list[0].span.from < time_in(1, 5) && list[0].span.to > time_in(1, 8));
    cr_expect(list[1].span.from < time_in(1, 30) && list[1].span.to > time_in(1, 30));
    cr_expect_gt(list[1].span.from - list[0].span.to, 15);
    cr_expect_str_eq(list[0].caption, list[1].caption);
    cr_expect_str_eq(list[0].event, "multikill");
}

Test(best_plays, a_clutch_and_a_late_defuse_outrank_three_kills)
{
    timeline = script_timeline("rbr");
    for (int i = 0; i < 3; i++)
        kills(1, 10 + i, CY, FAY + i);
    defuses(2, 2, 36.55, IDA);
    for (int i = 0; i < 4; i++)
        kills(3, 1 + i, i < 3 ? FAY + i : IDA, BOB + i);
    for (int i = 0; i < 5; i++)
        kills(3, 36 + i, ANN, FAY + i);
    cr_expect_str_eq(captions(15, NO_PLAYER, NO_TEAM),
                     "Ida defuses with 0.5 s left; Ann gets an ace and wins a 1v5; ");
}

Test(best_plays, the_deciding_round_is_the_one_that_wins_and_not_the_last)
{
    timeline = script_timeline("!!! 10R5B ~!!! 6R2B");
    g_autoptr(GArray) cuts = cuts_for((BestPlayOptions){90, NULL, NO_PLAYER, NO_TEAM});
    cr_assert_eq(cuts->len, 1);
    cr_expect_str_eq(g_array_index(cuts, PlayCut, 0).caption, "Red win the match 16–5");
    cr_expect_str_eq(captions(90, NO_PLAYER, BLUE), "");
}

Test(best_plays, one_half_decides_nothing)
{
    timeline = script_timeline("!!! 10R5B");
    cr_expect_str_eq(captions(90, NO_PLAYER, NO_TEAM), "");
}
