#include "analysis/match/halves.h"

#include "analysis/match/line_ups.h"
#include "analysis/match/verdict.h"

/* Players fool around for up to this many rounds before the admin ends a half. */
enum { OVERRUN_ROUNDS_MAX = 3 };

static void begin_half(Progress *at)
{
    const int played = progress_rounds_won(at) - at->half_begun;
    if (at->half == 0 && at->score_known && played >= OVERTIME_HALF_ROUNDS)
        at->half_rounds = played;
    if (at->half % 2 == 0)
        at->overtime_rounds = played;
    /* On a public server sides may swap again and again, which is no overtime. */
    if (at->half % 2 == 0 || progress_overtime_is_due(at))
        at->half++;
    at->half_begun = progress_rounds_won(at);
}

/* Starts from the user's score, which stands for the rounds that the server's own no longer holds. */
static void begin_with_score(Progress *at, const Run *run, const int score[TEAM_COUNT])
{
    at->score[0] = score[0];
    at->score[1] = score[1];
    at->score_known = true;
    at->number = progress_rounds_won(at);
    const int earlier = progress_rounds_won(at) - (run->length - run->decided);
    if (earlier < HALF_ROUNDS && earlier != SHORT_HALF_ROUNDS)
        return;
    at->half_rounds = earlier == SHORT_HALF_ROUNDS ? SHORT_HALF_ROUNDS : HALF_ROUNDS;
    at->half = 1;
    at->half_begun = at->half_rounds;
    if (earlier >= 2 * HALF_ROUNDS) {
        at->overtime_rounds = OVERTIME_HALF_ROUNDS;
        at->half = FIRST_OVERTIME_HALF + (earlier - 2 * HALF_ROUNDS) / OVERTIME_HALF_ROUNDS;
        at->half_begun = earlier;
    }
}

/* Adds the wins that the server counted while nothing was recorded. `seen` is its score as last known. */
static void catch_up(Progress *at, const Round *round, int seen_t, int seen_ct)
{
    const int missed_t = round->played.score_t - seen_t, missed_ct = round->played.score_ct - seen_ct;
    if (seen_t < 0 || seen_ct < 0 || missed_t < 0 || missed_ct < 0)
        return;
    at->score[round->t_team] += missed_t;
    at->score[1 - round->t_team] += missed_ct;
    const bool numbered = at->latest && at->latest->played.winner == SIDE_NONE;
    at->number += MAX(missed_t + missed_ct - numbered, 0);
}

static void catch_up_since_latest(Progress *at, const Round *round)
{
    const ServerRound *before = &at->latest->played;
    if (before->score_t >= 0 && before->score_ct >= 0)
        catch_up(at, round, before->score_t + (before->winner == SIDE_T),
                 before->score_ct + (before->winner == SIDE_CT));
}

static void begin_run(Progress *at, const Run *run, int t_team, const MatchOptions *options)
{
    Round *first = run->first;
    first->t_team = t_team;
    if (!at->latest) {
        at->score_known = first->played.score_t >= 0 && first->played.score_ct >= 0;
        if (options->has_start_score && at->number == 0)
            begin_with_score(at, run, options->start_score);
        else if (run->starts_part)
            catch_up(at, first, 0, 0);
    } else if (t_team != at->latest->t_team || progress_overtime_is_due(at)) {
        begin_half(at);
        /* A plugin that swaps the sides itself carries the score over. */
        if (run->starts_part && run->length - run->decided < progress_rounds_won(at))
            catch_up(at, first, 0, 0);
    } else if (run->starts_part) {
        catch_up_since_latest(at, first);
    }
    at->announced |= run->announced;
}

/* How many rounds this half has, if it is clear that any more are not the match's; else 0. */
static int half_limit(const Progress *at, const Run *run)
{
    if (at->half % 2 == 1)
        return at->announced || is_half_length(at->half_rounds)
                   ? (at->half == 1 ? at->half_rounds : at->overtime_rounds)
                   : 0;
    const Run *official = verdict_sequel(at, run).official;
    const bool swap_follows = official && line_ups_swapped(at->match, run->typical, official->typical);
    const bool just_over = run->length >= HALF_ROUNDS && run->length <= HALF_ROUNDS + OVERRUN_ROUNDS_MAX;
    return at->half == 0 && just_over && (run->announced || swap_follows) ? HALF_ROUNDS : 0;
}

/* Whether a round without a winner was called off, as opposed to drawn or cut by the recording. */
static bool was_called_off(const Progress *at, const Run *run, const Round *round)
{
    if (round->played.winner != SIDE_NONE || round->played.reason == REASON_DRAW || round != run->last)
        return round->played.reason == REASON_RESTART;
    const bool play_goes_on = run + 1 < at->end && run[1].map == run->map;
    return play_goes_on || round->played.reason == REASON_RESTART;
}

static void take_round(Progress *at, Round *round)
{
    round->kind = ROUND_LIVE;
    round->number = ++at->number;
    round->half = at->half;
    round->pistol = at->score_known && at->half < FIRST_OVERTIME_HALF &&
                    progress_rounds_won(at) == at->half_begun &&
                    (!at->latest || at->latest->played.winner != SIDE_NONE);
    for (int team = 0; team < TEAM_COUNT; team++)
        round->score[team] = at->score_known ? at->score[team] : -1;
    if (round->played.winner == SIDE_T || round->played.winner == SIDE_CT) {
        round->winner = round_team_on(round, round->played.winner);
        at->score[round->winner]++;
    }
    if (progress_rounds_won(at) > 0)
        for (int team = 0; team < TEAM_COUNT; team++)
            at->match->teams[team].score = at->score[team];
    at->latest = round;
}

/* A recording that stops in the round after the winning one shows no more of the match, unless the teams had
 * already played on. */
static bool was_just_won(const Progress *at)
{
    Progress before = *at;
    if (at->latest && at->latest->winner != NO_TEAM)
        before.score[at->latest->winner]--;
    return progress_is_won(at) && !progress_is_won(&before);
}

static void take_run(Progress *at, const Run *run)
{
    int limit = half_limit(at, run);
    for (Round *round = run->first; round <= run->last; round++) {
        round->t_team = run->first->t_team;
        if (round != run->first && at->latest == round - 1)
            catch_up_since_latest(at, round);
        if (progress_overtime_is_due(at) && run->last - round >= OVERTIME_HALF_ROUNDS - 1 &&
            !verdict_sequel(at, run).official) {
            begin_half(at);
            limit = 0;
        }
        if (was_called_off(at, run, round))
            round->kind = ROUND_RESTARTED;
        else if ((!limit || progress_rounds_won(at) - at->half_begun < limit) &&
                 !(isnan(round->played.end) && was_just_won(at)))
            take_round(at, round);
    }
}

static void leave_run(const Run *run)
{
    for (Round *round = run->first; round <= run->last && !run->has_knife; round++)
        if (run->announced || (run->decided == 0 && round->played.after_restart && !run->ends_part))
            round->kind = ROUND_RESTARTED;
}

/* Between live rounds the scoreboard shows the score so far. */
static void carry_scores(Match *match)
{
    const Round *latest = NULL;
    for (Round *round = match->rounds; round < match->rounds + match->round_count; round++) {
        if (round->kind == ROUND_LIVE) {
            latest = round;
        } else if (latest) {
            round->half = latest->half;
            for (int team = 0; team < TEAM_COUNT; team++)
                round->score[team] =
                    latest->score[team] < 0 ? -1 : latest->score[team] + (latest->winner == team);
        }
    }
}

void halves_find(Match *match, const MatchOptions *options)
{
    g_autoptr(GArray) runs = runs_find(match);
    if (runs->len == 0)
        return;
    const Run *first = &g_array_index(runs, Run, 0);
    Progress at = {.match = match, .end = first + runs->len};
    const Round *latest = NULL; /* on any map */
    for (const Run *run = first; run < at.end; run++) {
        if (run != first && run->map != run[-1].map)
            at = (Progress){.match = match, .end = at.end, .number = at.number};
        if (!verdict_counts(&at, run)) {
            leave_run(run);
            continue;
        }
        begin_run(&at, run, latest ? latest->t_team ^ line_ups_swapped(match, latest, run->typical) : 0,
                  options);
        take_run(&at, run);
        latest = at.latest ? at.latest : latest;
    }
    carry_scores(match);
}
