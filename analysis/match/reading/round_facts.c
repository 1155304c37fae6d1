#include "analysis/match/reading/round_facts.h"

#include "analysis/match/line_ups.h"
#include "analysis/match/reading/announcements.h"
#include "analysis/match/reading/conduct.h"

/* Restarts this close together belong to one "live on three". */
#define RESTART_GAP_MAX_SECONDS 20.0
enum {
    ANNOUNCING_RESTARTS = 3,
    MATCH_CLOCK_MAX_SECONDS = 240,
    CLOCK_SLACK_SECONDS = 3,
    /* A player's own recording first hears the score when a round ends. */
    SCORE_WAIT_ROUNDS_MAX = 3,
};

static const SideScore UNKNOWN_SCORE = {-1, -1};

bool pace_differs(Pace one, Pace other)
{
    return one.clock_seconds && other.clock_seconds &&
           (one.has_freeze != other.has_freeze ||
            abs(one.clock_seconds - other.clock_seconds) > CLOCK_SLACK_SECONDS);
}

static Pace pace_of(const Match *match, const ServerRound *round)
{
    const double clock = round->clock_zero - round->freeze_end;
    if (!round->start_seen || !(clock >= 1 && clock < INT16_MAX) ||
        timeline_skip_in(match->timeline, (Span){round->start - FREEZE_MIN_SECONDS, round->freeze_end}))
        return (Pace){0};
    return (Pace){(int16_t)lrint(clock), (int16_t)(round->freeze_end - round->start >= FREEZE_MIN_SECONDS)};
}

static bool is_casual(Pace pace)
{
    return pace.clock_seconds && (!pace.has_freeze || pace.clock_seconds > MATCH_CLOCK_MAX_SECONDS);
}

static bool is_known(SideScore score)
{
    return score.t >= 0 && score.ct >= 0;
}

static SideScore add_win(SideScore score, Side winner, int wins)
{
    return (SideScore){score.t + (winner == SIDE_T ? wins : 0), score.ct + (winner == SIDE_CT ? wins : 0)};
}

static SideScore shown_score(const Round *round)
{
    return (SideScore){round->played.score_t, round->played.score_ct};
}

/* The next round, if the same game goes on in it. */
static const Round *sequel_of(const Match *match, const Round *round)
{
    const Round *next = round + 1;
    const bool goes_on = next < match->rounds + match->round_count && !next->played.after_restart &&
                         next->played.part == round->played.part;
    return goes_on ? next : NULL;
}

static SideScore score_from_later_rounds(const Match *match, const Round *round)
{
    SideScore won = {0};
    for (int waited = 0; waited < SCORE_WAIT_ROUNDS_MAX && sequel_of(match, round); waited++) {
        won = add_win(won, round->played.winner, 1);
        const SideScore shown = shown_score(++round);
        if (is_known(shown))
            return (SideScore){shown.t - won.t, shown.ct - won.ct};
    }
    return UNKNOWN_SCORE;
}

static bool loses_play(const Match *match, const Round *round)
{
    return timeline_skip_in(match->timeline, (Span){round->played.start, round->played.close}) != NULL;
}

SideScore scoreboard_at(const Match *match, const Round *round)
{
    const SideScore shown = shown_score(round), later = score_from_later_rounds(match, round);
    /* A plugin that keeps the match's total may put it back only when the first round ends. */
    const bool was_just_reset = round->played.after_restart || (shown.t == 0 && shown.ct == 0);
    const bool later_is_better = !is_known(shown) || (was_just_reset && !loses_play(match, round));
    if (later_is_better && is_known(later))
        return later;
    return is_known(shown) ? shown : round->played.after_restart ? (SideScore){0} : UNKNOWN_SCORE;
}

/* How the scoreboard moved between two rounds, beyond the first one's result. */
static SideScore unexplained_wins(const Match *match, const Round *round)
{
    const SideScore before = scoreboard_at(match, round - 1), now = scoreboard_at(match, round);
    if (!is_known(before) || !is_known(now))
        return (SideScore){0};
    const SideScore expected = add_win(before, round[-1].played.winner, 1);
    return (SideScore){now.t - expected.t, now.ct - expected.ct};
}

static bool begins_part(const Match *match, const Round *round)
{
    return round == match->rounds || round[-1].played.part != round->played.part;
}

static bool begins_map(const Match *match, const Round *round)
{
    const Part *parts = match->timeline->parts;
    return round != match->rounds &&
           g_ascii_strcasecmp(parts[round[-1].played.part].map, parts[round->played.part].map) != 0;
}

/* A file that takes up the scoreboard where the last one left it has missed nothing. */
static bool follows_gap(const Match *match, const Round *round)
{
    if (!begins_part(match, round))
        return false;
    return round == match->rounds || begins_map(match, round) ||
           side_score_sum(scoreboard_at(match, round)) <= 0 ||
           side_score_sum(scoreboard_at(match, round - 1)) < 0 ||
           side_score_sum(unexplained_wins(match, round)) != 0;
}

/* Also for a round that was called off: its scoreboard can show how the half before it ended. */
static void note_missed_wins(const Match *match, const Round *round, RoundFacts *facts)
{
    if (facts->restarted || round == match->rounds || begins_map(match, round))
        return;
    const SideScore gain = unexplained_wins(match, round);
    const bool may_lack_rounds =
        follows_gap(match, round) || loses_play(match, round - 1) || isnan(round[-1].played.end);
    if (may_lack_rounds && is_known(gain) && !line_ups_swapped(match, round - 1, round))
        facts->missed = (SideScore){facts->missed.t + gain.t, facts->missed.ct + gain.ct};
    facts->cannot_follow_on |= follows_gap(match, round) && !is_known(gain);
}

static SideScore unexplained_board(const Match *match, const RoundFacts *facts)
{
    const SideScore board = scoreboard_at(match, facts->round);
    const bool is_news = facts->restarted || follows_gap(match, facts->round);
    return is_known(board) && is_news ? board : (SideScore){0};
}

/* A round that one file ends in is still the game's if the next file's scoreboard has its result. */
static bool was_called_off(const Match *match, const Round *round)
{
    const Round *next = round + 1;
    if (round->played.winner != SIDE_NONE || round->played.reason == REASON_DRAW)
        return false;
    if (round->played.reason == REASON_RESTART)
        return true;
    if (next == match->rounds + match->round_count || begins_map(match, next) || sequel_of(match, round))
        return false;
    const SideScore gain = unexplained_wins(match, next);
    return next->played.after_restart || !is_known(gain) || side_score_sum(gain) == 0;
}

static int restarts_in_a_row(const Match *match, const Round *round)
{
    int restarts = round->played.after_restart;
    for (; restarts && restarts < ANNOUNCING_RESTARTS && !begins_part(match, round); restarts++) {
        const ServerRound *before = &(--round)->played;
        if (!before->after_restart || before->winner != SIDE_NONE ||
            before->close - before->start >= RESTART_GAP_MAX_SECONDS)
            break;
    }
    return restarts;
}

static Clue opening_clue(const Match *match, const RoundFacts *facts)
{
    if (restarts_in_a_row(match, facts->round) >= ANNOUNCING_RESTARTS)
        return CLUE_LIVE_ON_THREE;
    if (facts->restarted)
        return CLUE_RESTART;
    if (facts->follows_gap)
        return CLUE_BEGINS_FILE;
    return facts->sides_changed ? CLUE_SWAP_ALONE : CLUE_FOLLOWS_ON;
}

/* What holds round after round is the server's habit and says nothing: a pistol or knife server, or a plugin
 * that calls every round live. */
static void drop_habits(GArray *all_facts)
{
    const ClueSet telling_once = clue_set(CLUE_PISTOLS_ONLY) | clue_set(CLUE_SAID_LIVE) |
                                 clue_set(CLUE_SAID_OVER) | clue_set(CLUE_KNIVES_ONLY);
    ClueSet before = 0;
    for (guint i = 0; i < all_facts->len; i++) {
        RoundFacts *facts = &g_array_index(all_facts, RoundFacts, i);
        const bool follows_on = clue_in(facts->clues, CLUE_FOLLOWS_ON);
        const ClueSet habits = follows_on ? before & facts->clues & telling_once : 0;
        before = facts->clues;
        facts->clues &= ~habits;
        if (clue_in(habits, CLUE_KNIVES_ONLY))
            facts[-1].clues &= ~clue_set(CLUE_KNIVES_ONLY);
    }
}

/* Where an admin relaxes the settings between halves, a round without that stands out. */
static void mark_strict_pace(GArray *all_facts)
{
    RoundFacts *all = (RoundFacts *)all_facts->data;
    bool relaxes = false;
    for (guint i = 0; i < all_facts->len; i++)
        relaxes |= is_casual(all[i].pace);
    for (guint i = 0; i < all_facts->len && relaxes; i++)
        all[i].clues |= clue_if(CLUE_STRICT_PACE, all[i].pace.clock_seconds && !is_casual(all[i].pace));
}

GArray *round_facts_find(const Match *match, const bool *chosen)
{
    GArray *all_facts = g_array_new(false, false, sizeof(RoundFacts));
    RoundFacts facts = {0};
    const Round *before = NULL;
    for (size_t i = 0; i < match->round_count; i++) {
        const Round *round = &match->rounds[i];
        facts.restarted = round->played.after_restart || (facts.restarted && !begins_part(match, round));
        facts.follows_gap |= follows_gap(match, round);
        facts.begins_map |= begins_map(match, round);
        note_missed_wins(match, round, &facts);
        if (chosen ? !chosen[round - match->rounds] : was_called_off(match, round))
            continue;
        facts.round = round;
        facts.sides_changed = before && line_ups_swapped(match, before, round);
        facts.pace = pace_of(match, &round->played);
        facts.board = unexplained_board(match, &facts);
        facts.clues = clue_set(opening_clue(match, &facts)) |
                      clue_if(CLUE_CASUAL_PACE, is_casual(facts.pace)) | conduct_clues(match, round) |
                      announcement_clues(match->timeline, before, round);
        g_array_append_val(all_facts, facts);
        facts = (RoundFacts){0};
        before = round;
    }
    drop_habits(all_facts);
    mark_strict_pace(all_facts);
    return all_facts;
}
