#include "analysis/scene/heat.h"

#include "analysis/match/spans.h"

#include "map/bsp.h"

enum { ANY = -2 };

/* The filter as it applies to one match. */
typedef struct {
    Heat *heat;
    const Match *match;
    const Spans *spans;
    int team, player; /* or ANY */
} Counter;

Heat *heat_new(const Stage *stage, HeatFilter filter)
{
    Heat *heat = g_new(Heat, 1);
    *heat = (Heat){.filter = filter, .stage = stage, .points = g_array_new(FALSE, FALSE, sizeof(HeatPoint))};
    return heat;
}

void heat_free(Heat *heat)
{
    if (!heat)
        return;
    g_array_unref(heat->points);
    g_free(heat->team);
    g_free(heat->player);
    g_free(heat);
}

static bool on_this_map(const Counter *counter, int part)
{
    return g_ascii_strcasecmp(counter->match->timeline->parts[part].map, counter->heat->stage->map->name) ==
           0;
}

static bool in_phase(const Counter *counter, double time)
{
    const HeatFilter *filter = &counter->heat->filter;
    const Round *round = match_round_at(counter->match, time);
    if (!round)
        return filter->first_seconds == 0 && !filter->after_plant;
    const double played = time - round_play_start(round);
    const bool start_known = round->played.start_seen || !isnan(round->played.freeze_end);
    if (filter->subject == HEAT_POSITIONS && (played < 0 || time >= round->played.end))
        return false;
    if (filter->first_seconds > 0 && (!start_known || played > filter->first_seconds))
        return false;
    return !filter->after_plant || timeline_bomb_at(counter->match->timeline, time)->state >= BOMB_PLANTED;
}

static bool counts_moment(const Counter *counter, double time)
{
    return spans_contain(counter->spans, time) &&
           on_this_map(counter, timeline_part_at(counter->match->timeline, time)) && in_phase(counter, time);
}

static bool counts_person(const Counter *counter, PersonId id, double time)
{
    const Side wanted = counter->heat->filter.side;
    const Status *status =
        id == NOBODY ? NULL : person_status_at(&counter->match->timeline->people[id], time);
    const Side side = status ? status->side : SIDE_NONE;
    return (wanted == SIDE_NONE || side == wanted) &&
           (counter->team == ANY || match_team_on(counter->match, side, time) == counter->team) &&
           (counter->player == ANY || (id != NOBODY && counter->match->player_of[id] == counter->player));
}

static void add_point(Heat *heat, Vec3 feet)
{
    if (!within_map(feet))
        return;
    const HeatPoint point = {vec3_xy(feet), stage_layer_at(heat->stage, feet)};
    g_array_append_val(heat->points, point);
}

static void add_positions(const Counter *counter, PersonId id)
{
    const Track *track = &counter->match->timeline->people[id].track;
    if (track->count == 0)
        return;
    const long last = (long)(track->poses[track->count - 1].time / HEAT_SAMPLE_SECONDS);
    for (long sample = (long)(track->poses[0].time / HEAT_SAMPLE_SECONDS); sample <= last; sample++) {
        const double time = (double)sample * HEAT_SAMPLE_SECONDS;
        Pose pose;
        if (counts_moment(counter, time) && counts_person(counter, id, time) &&
            track_pose_at(track, time, &pose))
            add_point(counter->heat, pose_feet(&pose));
    }
}

static bool is_subject(const Counter *counter, const Event *event)
{
    const HeatSubject subject = counter->heat->filter.subject;
    switch (event->kind) {
    case EVENT_KILL:
        return subject == HEAT_DEATHS || (subject == HEAT_KILLS && match_kill_counts(counter->match, event));
    case EVENT_SMOKE_DETONATE: return subject == HEAT_GRENADES || subject == HEAT_SMOKES;
    case EVENT_FLASH_DETONATE: return subject == HEAT_GRENADES || subject == HEAT_FLASHES;
    case EVENT_HE_DETONATE: return subject == HEAT_GRENADES || subject == HEAT_HE;
    default: return false;
    }
}

static void add_event(const Counter *counter, const Event *event)
{
    Heat *heat = counter->heat;
    const PersonId person = heat->filter.subject == HEAT_DEATHS ? event->target : event->actor;
    if (!is_subject(counter, event) || !counts_moment(counter, event->time) ||
        !counts_person(counter, person, event->time))
        return;
    Pose pose;
    if (heat->filter.subject != HEAT_KILLS && event->has_position)
        add_point(heat, event->position);
    else if (heat->filter.subject == HEAT_KILLS &&
             track_pose_at(&counter->match->timeline->people[person].track, event->time, &pose))
        add_point(heat, pose_feet(&pose));
    else
        heat->unknown++;
}

static bool counts_round(const Counter *counter, size_t index)
{
    const Round *round = &counter->match->rounds[index];
    const Side side = counter->heat->filter.side;
    return counter->spans->has_round[index] && on_this_map(counter, round->played.part) &&
           (counter->team == ANY || side == SIDE_NONE ||
            (round->t_team == counter->team) == (side == SIDE_T));
}

bool heat_add(Heat *heat, const Match *match, const Spans *spans, GError **error)
{
    Counter counter = {heat, match, spans, ANY, ANY};
    if ((heat->filter.team && !match_find_team(match, heat->filter.team, &counter.team, error)) ||
        (heat->filter.player && !match_find_player(match, heat->filter.player, &counter.player, error)))
        return false;
    if (counter.team != ANY && !heat->team)
        heat->team = g_strdup(match_team_title(match, counter.team));
    if (counter.player != ANY && !heat->player)
        heat->player = g_strdup(match->players[counter.player].name);

    const Timeline *timeline = match->timeline;
    for (size_t i = 0; heat->filter.subject == HEAT_POSITIONS && i < timeline->person_count; i++)
        add_positions(&counter, (PersonId)i);
    for (size_t i = 0; i < timeline->event_count; i++)
        add_event(&counter, &timeline->events[i]);
    for (size_t i = 0; i < match->round_count; i++)
        heat->rounds += counts_round(&counter, i);
    heat->demos++;
    heat->from_players_view |= timeline->kind == DEMO_POV;
    return true;
}
