#include "analysis/match/runs.h"

#include "analysis/match/line_ups.h"

/* Restarts this close together belong to one "live on three". */
#define RESTART_GAP_MAX_SECONDS 20.0
enum {
    ANNOUNCING_RESTARTS = 3,
    /* The winners of a knife round choose their side within this many more rounds. */
    ROUNDS_AFTER_KNIFE_MAX = 2,
};

static int server_total(const ServerRound *round)
{
    return round->score_t < 0 || round->score_ct < 0 ? -1 : round->score_t + round->score_ct;
}

static bool server_starts_over(const ServerRound *before, const ServerRound *round)
{
    return round->after_restart || round->part != before->part ||
           (server_total(round) == 0 && server_total(before) > 0);
}

/* A player's own recording first hears the score when a round ends. */
static void backfill_scores(Match *match)
{
    for (size_t r = match->round_count; r-- > 0;) {
        ServerRound *round = &match->rounds[r].played;
        const ServerRound *next = r + 1 < match->round_count ? &match->rounds[r + 1].played : NULL;
        if (round->after_restart) {
            round->score_t = round->score_ct = 0;
        } else if (server_total(round) < 0 && next && !server_starts_over(round, next)) {
            round->score_t = next->score_t - (round->winner == SIDE_T);
            round->score_ct = next->score_ct - (round->winner == SIDE_CT);
        }
    }
}

static bool fought_with_knives(const Match *match, const Round *round)
{
    size_t count = 0, stabs = 0;
    const Event *events = match_events_in(match, round, &count);
    for (size_t i = 0; i < count && events[i].time <= round_play_end(round); i++) {
        if (!match_kill_counts(match, &events[i]))
            continue;
        if (events[i].weapon != WEAPON_KNIFE)
            return false;
        stabs++;
    }
    return stabs > 1 || (stabs == 1 && round->played.reason == REASON_ELIMINATION);
}

/* A knife round stands between two restarts. On a knife map, or for fun in mid-match, it counts. */
static void mark_knife_round(const Match *match, Run *run)
{
    Round *knife = NULL;
    for (Round *round = run->first; round <= run->last; round++)
        if (fought_with_knives(match, round)) {
            if (knife)
                return;
            knife = round;
        }
    if (!knife || knife != run->first || run->last - knife > ROUNDS_AFTER_KNIFE_MAX)
        return;
    if (!knife->played.after_restart && (run->ends_part || run->length > run->decided))
        return; /* the recording begins in the middle of a game */
    knife->kind = ROUND_KNIFE;
    run->has_knife = true;
}

static void count_wins(Run *run)
{
    run->typical = run->first;
    for (const Round *round = run->first; round <= run->last; round++) {
        if (round->played.winner != SIDE_T && round->played.winner != SIDE_CT)
            continue;
        run->wins[round->played.winner]++;
        run->decided++;
        run->typical = round;
    }
    const int before = run->starts_part ? server_total(&run->first->played) : 0;
    run->length = run->decided + MAX(before, 0);
}

static bool is_flash_restart(const Run *run)
{
    return run->decided == 0 && run->last->played.close - run->first->played.start < RESTART_GAP_MAX_SECONDS;
}

static void describe_runs(Match *match, GArray *runs)
{
    const Part *parts = match->timeline->parts;
    int restarts = 0, map = 0;
    for (guint i = 0; i < runs->len; i++) {
        Run *run = &g_array_index(runs, Run, i);
        const int part = run->first->played.part;
        run->starts_part = i == 0 || run[-1].last->played.part != part;
        run->ends_part = i + 1 == runs->len || run[1].first->played.part != part;
        if (i > 0 && g_ascii_strcasecmp(parts[part].map, parts[run[-1].last->played.part].map) != 0)
            map++;
        run->map = map;
        count_wins(run);
        mark_knife_round(match, run);
        const bool chained = !run->starts_part && is_flash_restart(&run[-1]);
        restarts = (chained ? restarts : 0) + run->first->played.after_restart;
        run->announced = restarts >= ANNOUNCING_RESTARTS;
    }
}

GArray *runs_find(Match *match)
{
    backfill_scores(match);
    GArray *runs = g_array_new(false, true, sizeof(Run));
    for (size_t r = 0; r < match->round_count; r++) {
        Round *round = &match->rounds[r];
        const bool restarted = r == 0 || server_starts_over(&round[-1].played, &round->played);
        if (restarted || line_ups_swapped(match, &round[-1], round)) {
            const Run run = {.first = round, .follows_swap = !restarted};
            g_array_append_val(runs, run);
        }
        g_array_index(runs, Run, runs->len - 1).last = round;
    }
    describe_runs(match, runs);
    return runs;
}
