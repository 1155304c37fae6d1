#include "analysis/stats/duels.h"

const Event *duels_opening(const Match *match, const Round *round)
{
    size_t count = 0;
    const Event *events = match_events_in(match, round, &count);
    if (!round->played.start_seen && !(round->played.freeze_end > round->played.start))
        return NULL;
    for (size_t i = 0; i < count && events[i].time <= round_play_end(round); i++)
        if (match_kill_counts(match, &events[i]))
            return &events[i];
    return NULL;
}

bool duels_avenges(const Match *match, const Event *kill, const Event *death)
{
    return death < kill && kill->time - death->time <= TRADE_SECONDS && kill->target == death->actor &&
           kill->actor != death->target && match_kill_counts(match, kill) && match_kill_counts(match, death);
}

/* Returns how many of the side are alive, or -1 if that is unknown, and sets `last` to one of them. */
static int count_alive(const Timeline *timeline, Side side, double time, PersonId *last)
{
    int alive = 0;
    for (PersonId id = 0; id < (PersonId)timeline->person_count; id++) {
        const Status *status = person_status_at(&timeline->people[id], time);
        if (status && status->life_unknown && status->side == side)
            return -1;
        if (status && status->alive && status->side == side) {
            alive++;
            *last = id;
        }
    }
    return alive;
}

Clutch duels_clutch(const Match *match, const Round *round, Side side)
{
    size_t count = 0;
    const Event *events = match_events_in(match, round, &count);
    for (size_t i = 0; i < count && events[i].time < round_play_end(round); i++) {
        const Event *event = &events[i];
        if (event->kind != EVENT_KILL || match_side_of(match, event->target, event->time) != side)
            continue;
        PersonId survivor = NOBODY, enemy = NOBODY;
        if (count_alive(match->timeline, side, event->time, &survivor) != 1)
            continue;
        const int enemies = count_alive(match->timeline, side_opposite(side), event->time, &enemy);
        if (enemies > 0)
            return (Clutch){survivor, enemies, round->played.winner == side};
    }
    return (Clutch){.person = NOBODY};
}

Clutch duels_main_clutch(const Match *match, const Round *round)
{
    const Clutch t = duels_clutch(match, round, SIDE_T), ct = duels_clutch(match, round, SIDE_CT);
    return t.won || (!ct.won && t.enemies > ct.enemies) ? t : ct;
}
