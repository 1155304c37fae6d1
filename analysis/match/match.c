#include "analysis/match/match.h"

#include "analysis/match/halves.h"
#include "analysis/match/line_ups.h"
#include "analysis/match/names.h"

/* A player who dies by changing sides or leaving has his new status in the same packet as his death. */
#define JUST_BEFORE_SECONDS 0.001

static void copy_rounds(Match *match)
{
    match->round_count = match->timeline->round_count;
    match->rounds = g_new(Round, match->round_count + 1); /* never NULL, so that loops may add to it */
    for (size_t i = 0; i < match->round_count; i++) {
        const ServerRound *played = &match->timeline->rounds[i];
        match->rounds[i] = (Round){
            .played = *played,
            .kind = ROUND_WARM_UP,
            .partial = !played->start_seen || (isnan(played->end) && played->reason != REASON_RESTART),
            .winner = NO_TEAM,
        };
    }
}

/* Servers set the fuse in whole seconds. News of a plant can come late but never early, so the longest
 * wait is the best witness, and a live round's is better than a warm-up's. */
static double infer_fuse(const Match *match)
{
    double fuse = NAN;
    bool from_live_round = false;
    for (const Round *round = match->rounds; round < match->rounds + match->round_count; round++) {
        size_t count = 0;
        const Event *events = match_events_in(match, round, &count);
        double planted = NAN;
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == EVENT_BOMB_PLANTED)
                planted = events[i].time;
            if (events[i].kind == EVENT_SKIP) /* the blast may be reported late too */
                planted = NAN;
            if (events[i].kind != EVENT_BOMB_EXPLODED || isnan(planted))
                continue;
            const double seconds = rint(events[i].time - planted);
            const bool live = round->kind == ROUND_LIVE;
            if (live > from_live_round || (live == from_live_round && !(seconds <= fuse))) {
                fuse = seconds;
                from_live_round = live;
            }
        }
    }
    return fuse;
}

Match *match_new(const Timeline *timeline, const MatchOptions *options)
{
    Match *match = g_new0(Match, 1);
    match->timeline = timeline;
    copy_rounds(match);
    line_ups_find(match);
    halves_find(match, options);
    line_ups_assign_teams(match);
    names_find_tags(match, options);
    match->fuse_seconds = options->fuse_seconds > 0 ? options->fuse_seconds : infer_fuse(match);
    return match;
}

void match_free(Match *match)
{
    if (!match)
        return;
    for (int team = 0; team < TEAM_COUNT; team++) {
        g_free(match->teams[team].name);
        g_free(match->teams[team].prefix);
        g_free(match->teams[team].suffix);
    }
    g_free(match->rounds);
    g_free(match->players);
    g_free(match->player_of);
    g_free(match->line_ups);
    g_free(match);
}

const Round *match_round_at(const Match *match, double time)
{
    const size_t begun = COUNT_UNTIL(match->rounds, match->round_count, played.start, time);
    return begun && time <= match->rounds[begun - 1].played.close ? &match->rounds[begun - 1] : NULL;
}

int match_team_on(const Match *match, Side side, double time)
{
    if (side != SIDE_T && side != SIDE_CT)
        return NO_TEAM;
    if (match->round_count == 0)
        return side == SIDE_CT;
    const size_t begun = COUNT_UNTIL(match->rounds, match->round_count, played.start, time);
    return round_team_on(&match->rounds[begun ? begun - 1 : 0], side);
}

Side match_side_in(const Match *match, const Round *round, int player)
{
    return match->line_ups[(size_t)(round - match->rounds) * match->player_count + (size_t)player];
}

Side match_side_of(const Match *match, PersonId person, double time)
{
    const Status *status = person == NOBODY ? NULL : person_status_at(&match->timeline->people[person], time);
    return status && (status->side == SIDE_T || status->side == SIDE_CT) ? status->side : SIDE_NONE;
}

const Event *match_events_in(const Match *match, const Round *round, size_t *count)
{
    const Timeline *timeline = match->timeline;
    const bool is_last = round + 1 == match->rounds + match->round_count;
    const double from = nextafter(round->played.start, -INFINITY);
    const double to = is_last ? round->played.close : nextafter(round->played.close, -INFINITY);
    const size_t first = COUNT_UNTIL(timeline->events, timeline->event_count, time, from);
    const size_t end = COUNT_UNTIL(timeline->events, timeline->event_count, time, to);
    *count = end > first ? end - first : 0;
    return *count ? timeline->events + first : NULL;
}

static Side side_at_kill(const Match *match, PersonId person, double time)
{
    const Side before = match_side_of(match, person, time - JUST_BEFORE_SECONDS);
    return before != SIDE_NONE ? before : match_side_of(match, person, time);
}

bool match_kill_counts(const Match *match, const Event *event)
{
    if (event->kind != EVENT_KILL || event->actor == NOBODY || event->target == NOBODY ||
        event->actor == event->target)
        return false;
    const Side side = side_at_kill(match, event->actor, event->time);
    return !match->has_sides || side == SIDE_NONE || side != side_at_kill(match, event->target, event->time);
}

double round_play_start(const Round *round)
{
    return isnan(round->played.freeze_end) ? round->played.start : round->played.freeze_end;
}

double round_play_end(const Round *round)
{
    return isnan(round->played.end) ? round->played.close : round->played.end;
}

const char *round_kind_name(RoundKind kind)
{
    static const char *const names[] = {"live", "warm-up", "knife", "restarted"};
    return names[kind];
}

Side perspective_side_at(const Match *match, Perspective perspective, double time)
{
    if (perspective.kind != PERSPECTIVE_TEAM)
        return perspective.kind == PERSPECTIVE_SIDE ? perspective.side : SIDE_NONE;
    return match_team_on(match, SIDE_T, time) == perspective.team ? SIDE_T : SIDE_CT;
}

double match_map_start(const Match *match, double time)
{
    const Part *part = &match->timeline->parts[timeline_part_at(match->timeline, time)];
    while (part > match->timeline->parts && g_ascii_strcasecmp(part[-1].map, part->map) == 0)
        part--;
    return part->span.from;
}
