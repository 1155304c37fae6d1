/* No message says "this is the match". The evidence is what admins do: they announce a half with three
 * restarts, swap sides after 15 rounds (or 12), and restart what should not count. */
#include "analysis/match/verdict.h"

#include "analysis/match/buys.h"
#include "analysis/match/line_ups.h"

/* This many rounds in a row are a game, even if nobody announced it. */
enum { GAME_ROUNDS_MIN = 5 };

bool is_half_length(int rounds)
{
    return rounds == HALF_ROUNDS || rounds == SHORT_HALF_ROUNDS;
}

int progress_rounds_won(const Progress *at)
{
    return at->score[0] + at->score[1];
}

static bool is_tied(const Progress *at)
{
    return at->score[0] == at->score[1];
}

bool progress_overtime_is_due(const Progress *at)
{
    return at->half_rounds && at->half % 2 == 1 && is_tied(at) &&
           progress_rounds_won(at) >= 2 * at->half_rounds &&
           (at->half == 1 || progress_rounds_won(at) - at->half_begun >= at->overtime_rounds);
}

/* The score that wins the match in the given half; 0 if no rule is known. */
static int winning_score(const Progress *at, int half)
{
    if (at->half == 0 && half == 1 && is_half_length(progress_rounds_won(at)))
        return progress_rounds_won(at) + 1;
    if (!at->half_rounds || half % 2 == 0)
        return 0;
    if (half == 1)
        return at->half_rounds + 1;
    const int rounds = half == at->half ? at->overtime_rounds : progress_rounds_won(at) - at->half_begun;
    const int begun = half == at->half ? at->half_begun - rounds : at->half_begun;
    return begun / 2 + rounds + 1;
}

bool progress_is_won(const Progress *at)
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
    if (!at->latest || progress_is_won(at))
        return false;
    const bool swapped = changes_sides(at, run);
    const int goal = winning_score(at, at->half + swapped), t_team = at->latest->t_team ^ swapped;
    return goal &&
           MAX(at->score[t_team] + run->wins[SIDE_T], at->score[1 - t_team] + run->wins[SIDE_CT]) >= goal;
}

Sequel verdict_sequel(const Progress *at, const Run *run)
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
    const bool half_time = at->half == 0 && is_half_length(progress_rounds_won(at)) && changes_sides(at, run);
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
    return !progress_overtime_is_due(at) && (run->decided > next->decided || is_resumed(run, next));
}

bool verdict_counts(const Progress *at, const Run *run)
{
    if (run->has_knife || (run->decided == 0 && !run->ends_part))
        return false;
    if (progress_is_won(at) && !run->announced && (at->announced || run->length < GAME_ROUNDS_MIN))
        return false;
    const Sequel sequel = verdict_sequel(at, run);
    if (sequel.knife && !at->latest && !(run->announced && run->length >= SHORT_HALF_ROUNDS))
        return false;
    if (wins_the_match(at, run) && (run->announced || !sequel.official))
        return true;
    return sequel.official ? counts_before(at, run, sequel.official)
                           : counts_at_the_end(at, run, sequel.played);
}
