/* A round's score, clock and reason are told after the moments that they belong to, and some are told twice.
 * Without hindsight each change is noted, so that a cut can show the round as it stood. */
#include "demo/game/state.h"

static bool same_time(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static bool same_news(const ServerRound *a, const ServerRound *b)
{
    return same_time(a->freeze_end, b->freeze_end) && same_time(a->end, b->end) &&
           same_time(a->clock_zero, b->clock_zero) && a->winner == b->winner && a->reason == b->reason &&
           a->score_t == b->score_t && a->score_ct == b->score_ct && a->after_restart == b->after_restart;
}

void revisions_note(Game *game)
{
    if (has_hindsight(game))
        return;
    Timeline *timeline = game->timeline;
    NotedRounds *noted = &game->level.noted_rounds;
    for (size_t i = 0; i < noted->count; i++)
        if (!same_news(&noted->rounds[i], &timeline->rounds[noted->first + i]))
            APPEND(timeline->revisions, timeline->revision_count,
                   (RoundRevision){game->now, noted->first + i, noted->rounds[i]});
    noted->count = MIN(timeline->round_count, G_N_ELEMENTS(noted->rounds));
    noted->first = timeline->round_count - noted->count;
    memcpy(noted->rounds, timeline->rounds + noted->first, noted->count * sizeof(ServerRound));
}
