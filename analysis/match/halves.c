/* No message says "this is the match". The evidence is what admins do: they announce a half with three
 * restarts, swap sides after 15 rounds (or 12), and restart what should not count. */
#include "analysis/match/halves.h"

#include "analysis/match/buys.h"
#include "analysis/match/line_ups.h"
#include "analysis/match/runs.h"

enum {
    HALF_ROUNDS = 15,
    SHORT_HALF_ROUNDS = 12,
    OVERTIME_HALF_ROUNDS = 3,
    FIRST_OVERTIME_HALF = 2,
    /* Players fool around for up to this many rounds before the admin ends a half. */
    OVERRUN_ROUNDS_MAX = 3,
    /* This many rounds in a row are a game, even if nobody announced it. */
    GAME_ROUNDS_MIN = 5,
};

/* The match on one map, as far as it has been read. */
typedef struct {
    Match *match;
    const Run *end;      /* past the last run */
    const Round *latest; /* the latest live round; NULL before the first on this map */
    int score[TEAM_COUNT];
    bool score_known;
    int number;           /* of the latest live round */
    int half, half_begun; /* the second is the sum of the scores as this half began */
    int half_rounds;      /* the length of a regular half; 0 until one is complete */
    int overtime_rounds;  /* of this overtime's first half */
    bool announced;       /* some half was */
} Progress;

static bool is_half_length(int rounds)
{
    return rounds == HALF_ROUNDS || rounds == SHORT_HALF_ROUNDS;
}

static int rounds_won(const Progress *at)
{
    return at->score[0] + at->score[1];
}

static bool is_tied(const Progress *at)
{
    return at->score[0] == at->score[1];
}

static bool overtime_is_due(const Progress *at)
{
    return at->half_rounds && at->half % 2 == 1 && is_tied(at) && rounds_won(at) >= 2 * at->half_rounds &&
           (at->half == 1 || rounds_won(at) - at->half_begun >= at->overtime_rounds);
}

/* The score that wins the match in the given half; 0 if no rule is known. */
static int winning_score(const Progress *at, int half)
{
    if (at->half == 0 && half == 1 && is_half_length(rounds_won(at)))
        return rounds_won(at) + 1;
    if (!at->half_rounds || half % 2 == 0)
        return 0;
    if (half == 1)
        return at->half_rounds + 1;
    const int rounds = half == at->half ? at->overtime_rounds : rounds_won(at) - at->half_begun;
    const int begun = half == at->half ? at->half_begun - rounds : at->half_begun;
    return begun / 2 + rounds + 1;
}

static bool is_won(const Progress *at)
{
    const int goal = winning_score(at, at->half);
    return goal && MAX(at->score[0], at->score[1]) >= goal;
}

static bool changes_sides(const Progress *at, const Run *run)
{
    return at->latest && line_ups_swapped(at->match, at->latest, run->typical);
}

static bool wins_the_match(const Progress *at, const Run *run)
{
    if (!at->latest || is_won(at))
        return false;
    const bool swapped = changes_sides(at, run);
    const int goal = winning_score(at, at->half + swapped), t_team = at->latest->t_team ^ swapped;
    return goal &&
           MAX(at->score[t_team] + run->wins[SIDE_T], at->score[1 - t_team] + run->wins[SIDE_CT]) >= goal;
}

/* What comes after a run on the same map. */
typedef struct {
    const Run *official; /* the next run that is announced or as long as a half */
    const Run *played;   /* the next in which a round is decided */
    bool knife;          /* a knife round comes before the official one */
} Sequel;

static Sequel sequel_of(const Progress *at, const Run *run)
{
    Sequel sequel = {0};
    for (const Run *next = run + 1; next < at->end && next->map == run->map && !sequel.official; next++) {
        if (next->has_knife)
            sequel.knife = true;
        else if (next->decided > 0 || next->ends_part) {
            if (next->announced || next->length >= SHORT_HALF_ROUNDS)
                sequel.official = next;
            if (!sequel.played && next->decided > 0)
                sequel.played = next;
        }
    }
    return sequel;
}

/* Whether the next run takes this one up again: after a crash, or in the next file. */
static bool is_resumed(const Run *run, const Run *next)
{
    if (next->starts_part && next->length - next->decided >= MAX(run->length, 1))
        return true;
    return run->announced && run->decided >= OVERTIME_HALF_ROUNDS &&
           run->length + next->length == HALF_ROUNDS;
}

static bool counts_before(const Progress *at, const Run *run, const Run *official)
{
    if (!line_ups_swapped(at->match, run->typical, official->typical)) {
        if (is_resumed(run, official) || run->length == HALF_ROUNDS)
            return true;
        const bool overtime_ends = at->half >= FIRST_OVERTIME_HALF && changes_sides(at, run);
        const int enough = overtime_ends ? OVERTIME_HALF_ROUNDS : SHORT_HALF_ROUNDS;
        return run->length >= enough && (run->announced || !official->announced || at->latest);
    }
    /* A second half is never longer than the first. */
    const bool could_be_half = run->length >= OVERTIME_HALF_ROUNDS && official->length <= run->length;
    const bool in_style = run->announced || run->starts_part || !official->announced;
    return is_half_length(run->length) || (run->announced && run->length >= SHORT_HALF_ROUNDS) ||
           (could_be_half && in_style);
}

/* For a run that nothing official follows. */
static bool counts_at_the_end(const Progress *at, const Run *run, const Run *next)
{
    const bool half_time = at->half == 0 && is_half_length(rounds_won(at)) && changes_sides(at, run);
    if (half_time && !run->announced && next && next->decided >= run->decided && !is_resumed(run, next))
        return false;
    if (run->announced || run->length >= GAME_ROUNDS_MIN)
        return true;
    const bool money_was_reset = run->follows_swap && buys_pistols_only(at->match, run->first);
    if (at->announced && !run->starts_part && !money_was_reset)
        return false;
    if (!next)
        return true;
    if (line_ups_swapped(at->match, run->typical, next->typical))
        return next->follows_swap || (run->length >= OVERTIME_HALF_ROUNDS && run->length >= next->length);
    return !overtime_is_due(at) && (run->decided > next->decided || is_resumed(run, next));
}

static bool run_counts(const Progress *at, const Run *run)
{
    if (run->has_knife || (run->decided == 0 && !run->ends_part))
        return false;
    if (is_won(at) && !run->announced && (at->announced || run->length < GAME_ROUNDS_MIN))
        return false;
    const Sequel sequel = sequel_of(at, run);
    if (sequel.knife && !at->latest && !(run->announced && run->length >= SHORT_HALF_ROUNDS))
        return false;
    if (wins_the_match(at, run) && (run->announced || !sequel.official))
        return true;
    return sequel.official ? counts_before(at, run, sequel.official)
                           : counts_at_the_end(at, run, sequel.played);
}

static void begin_half(Progress *at)
{
    const int played = rounds_won(at) - at->half_begun;
    if (at->half == 0 && at->score_known && played >= OVERTIME_HALF_ROUNDS)
        at->half_rounds = played;
    if (at->half % 2 == 0)
        at->overtime_rounds = played;
    /* On a public server sides may swap again and again, which is no overtime. */
    if (at->half % 2 == 0 || overtime_is_due(at))
        at->half++;
    at->half_begun = rounds_won(at);
}

/* Starts from the user's score, which stands for the rounds that the server's own no longer holds. */
static void begin_with_score(Progress *at, const Run *run, const int score[TEAM_COUNT])
{
    at->score[0] = score[0];
    at->score[1] = score[1];
    at->score_known = true;
    at->number = rounds_won(at);
    const int earlier = rounds_won(at) - (run->length - run->decided);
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
    } else if (t_team != at->latest->t_team || overtime_is_due(at)) {
        begin_half(at);
        /* A plugin that swaps the sides itself carries the score over. */
        if (run->starts_part && run->length - run->decided < rounds_won(at))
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
    const Run *official = sequel_of(at, run).official;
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
    round->pistol = at->score_known && at->half < FIRST_OVERTIME_HALF && rounds_won(at) == at->half_begun &&
                    (!at->latest || at->latest->played.winner != SIDE_NONE);
    for (int team = 0; team < TEAM_COUNT; team++)
        round->score[team] = at->score_known ? at->score[team] : -1;
    if (round->played.winner == SIDE_T || round->played.winner == SIDE_CT) {
        round->winner = round_team_on(round, round->played.winner);
        at->score[round->winner]++;
    }
    if (rounds_won(at) > 0)
        for (int team = 0; team < TEAM_COUNT; team++)
            at->match->teams[team].score = at->score[team];
    at->latest = round;
}

static void take_run(Progress *at, const Run *run)
{
    int limit = half_limit(at, run);
    for (Round *round = run->first; round <= run->last; round++) {
        round->t_team = run->first->t_team;
        if (round != run->first && at->latest == round - 1)
            catch_up_since_latest(at, round);
        if (overtime_is_due(at) && run->last - round >= OVERTIME_HALF_ROUNDS - 1 &&
            !sequel_of(at, run).official) {
            begin_half(at);
            limit = 0;
        }
        if (was_called_off(at, run, round))
            round->kind = ROUND_RESTARTED;
        else if ((!limit || rounds_won(at) - at->half_begun < limit) &&
                 !(is_won(at) && isnan(round->played.end)))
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
        if (!run_counts(&at, run)) {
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
