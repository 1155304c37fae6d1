/* The choice is made anew at each moment when it could change. Asking in between gives the same answer, so
 * moments that only concern a perspective's enemies have no effect. */
#include "analysis/selection/sources.h"

#include "analysis/selection/highlights.h"
#include "base/error.h"

#define SHORTEST_CUT_SECONDS 2.0

enum { NO_PLAYER = -1 };

typedef struct {
    const Match *match;
    const Timeline *timeline;
    Perspective perspective;
    Span window;
    int named;          /* a player, or NO_PLAYER */
    bool holds_cuts;    /* none is shorter than SHORTEST_CUT_SECONDS */
    bool uses_picks;    /* the recorded director knows both teams, so a perspective ignores him */
    GArray *highlights; /* of Highlight; NULL unless our own director is at work */
    SourceCut current;
} Director;

const Track *source_track(const Timeline *timeline, const SourceCut *source)
{
    if (source->free_camera)
        return &timeline->camera;
    return source->person == NOBODY ? NULL : &timeline->people[source->person].track;
}

bool source_pose_at(const Timeline *timeline, const SourceCut *source, double time, Pose *pose)
{
    const Track *track = source_track(timeline, source);
    if (!track)
        return false;
    if (track_pose_at(track, time, pose))
        return true;
    const size_t known = track_count_until(track, time);
    if (known)
        *pose = track->poses[known - 1];
    return known > 0 && pose->time >= timeline->parts[source->part].span.from;
}

/* NULL unless he is there, and the perspective may follow him. */
static const Status *followable(const Director *director, PersonId id, double time)
{
    const Status *status = id == NOBODY ? NULL : person_status_at(&director->timeline->people[id], time);
    if (!status || director->perspective.kind == PERSPECTIVE_ALL)
        return status;
    return status->side == perspective_side_at(director->match, director->perspective, time) ? status : NULL;
}

static bool living(const Director *director, PersonId id, double time)
{
    const Status *status = followable(director, id, time);
    return status && status->alive;
}

static PersonId named_person(const Director *director, double time)
{
    for (PersonId id = 0; director->named != NO_PLAYER && id < (PersonId)director->timeline->person_count;
         id++)
        if (director->match->player_of[id] == director->named && followable(director, id, time))
            return id;
    return NOBODY;
}

/* The nearest keeps the picture where the action was. */
static PersonId nearest_living(const Director *director, double time)
{
    Pose from, to;
    const bool has_from = source_pose_at(director->timeline, &director->current, time, &from);
    PersonId nearest = NOBODY;
    float least = INFINITY;
    for (PersonId id = 0; id < (PersonId)director->timeline->person_count; id++) {
        if (!living(director, id, time))
            continue;
        const bool known = track_pose_at(&director->timeline->people[id].track, time, &to);
        const float distance = !known ? INFINITY : has_from ? vec3_distance(from.origin, to.origin) : 0;
        if (nearest == NOBODY || distance < least) {
            nearest = id;
            least = distance;
        }
    }
    return nearest;
}

/* A pick is good until it is taken, or passed over for a death. */
static PersonId picked_person(const Director *director, double time)
{
    const Timeline *timeline = director->timeline;
    const size_t count =
        director->uses_picks ? COUNT_UNTIL(timeline->picks, timeline->pick_count, time, time) : 0;
    if (count == 0)
        return NOBODY;
    const DirectorPick *pick = &timeline->picks[count - 1];
    const bool fresh = pick->time >= director->current.time && time <= pick->time + SHORTEST_CUT_SECONDS;
    return fresh && living(director, pick->primary, time) ? pick->primary : NOBODY;
}

/* The most interesting; among equals the one on screen, else the one whose moment comes first. */
static PersonId highlighted_person(const Director *director, double time)
{
    if (!director->highlights)
        return NOBODY;
    const Highlight *all = (const Highlight *)director->highlights->data;
    PersonId best = NOBODY;
    unsigned best_rank = 0;
    size_t i = COUNT_UNTIL(all, director->highlights->len, span.from, time);
    for (; i > 0 && all[i - 1].span.from > time - HIGHLIGHT_MAX_SECONDS; i--) {
        const Highlight *highlight = &all[i - 1];
        const bool on_screen = highlight->person == director->current.person;
        const unsigned rank = 2 * highlight->interest + on_screen;
        if (time < highlight->span.to && (on_screen || time <= highlight->last_cut) && rank >= best_rank &&
            living(director, highlight->person, time)) {
            best = highlight->person;
            best_rank = rank;
        }
    }
    return best;
}

/* False where the recorder looks at what the perspective may not follow. */
static bool recorders_view(const Director *director, SourceCut *cut)
{
    const Timeline *timeline = director->timeline;
    const Part *part = &timeline->parts[cut->part];
    if (part->recorder == NOBODY)
        return false;
    const size_t count = COUNT_UNTIL(timeline->observer, timeline->observer_count, time, cut->time);
    ObserverChange view = {.mode = OBSERVER_PLAYING, .target = part->recorder};
    if (count > 0 && timeline->observer[count - 1].time >= part->span.from)
        view = timeline->observer[count - 1];
    const bool free_camera = view.mode == OBSERVER_FREE || view.mode == OBSERVER_MAP || view.target == NOBODY;
    if (director->perspective.kind != PERSPECTIVE_ALL &&
        !followable(director, free_camera ? part->recorder : view.target, cut->time))
        return false;
    cut->free_camera = free_camera;
    cut->person = free_camera ? NOBODY : view.target;
    return true;
}

static PersonId directed_person(const Director *director, double time)
{
    const PersonId current = director->current.person;
    PersonId person = picked_person(director, time);
    if (person == NOBODY)
        person = highlighted_person(director, time);
    if (person == NOBODY)
        person = living(director, current, time) ? current : nearest_living(director, time);
    return person == NOBODY && followable(director, current, time) ? current : person;
}

/* Only someone who has joined the perspective's enemies is dropped before his time. */
static bool must_hold(const Director *director, double time)
{
    const PersonId current = director->current.person;
    return director->holds_cuts && current != NOBODY &&
           time < director->current.time + SHORTEST_CUT_SECONDS &&
           (followable(director, current, time) ||
            !person_status_at(&director->timeline->people[current], time));
}

static void decide(Director *director, double time, GArray *cuts)
{
    SourceCut cut = {.time = time, .part = timeline_part_at(director->timeline, time)};
    const bool new_part = cuts->len == 0 || cut.part != director->current.part;
    if (new_part)
        director->current = (SourceCut){.time = time, .part = cut.part, .person = NOBODY};
    if (must_hold(director, time))
        return;
    cut.person = named_person(director, time);
    if (cut.person == NOBODY && !recorders_view(director, &cut))
        cut.person = directed_person(director, time);
    if (new_part || cut.person != director->current.person ||
        cut.free_camera != director->current.free_camera) {
        director->current = cut;
        g_array_append_val(cuts, cut);
    }
}

static void add_person_moments(GArray *moments, const Person *person)
{
    for (size_t i = 0; i < person->status_count; i++) {
        const Status *status = &person->statuses[i];
        if (i == 0 || status->alive != status[-1].alive || status->side != status[-1].side)
            g_array_append_val(moments, status->time);
    }
    g_array_append_val(moments, person->present.to);
}

static GArray *find_moments(const Director *director)
{
    const Timeline *timeline = director->timeline;
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < timeline->part_count; i++)
        g_array_append_val(moments, timeline->parts[i].span.from);
    for (size_t i = 0; i < timeline->round_count; i++)
        g_array_append_val(moments, timeline->rounds[i].start);
    for (size_t i = 0; i < timeline->person_count; i++)
        add_person_moments(moments, &timeline->people[i]);
    for (size_t i = 0; i < timeline->observer_count; i++)
        g_array_append_val(moments, timeline->observer[i].time);
    for (size_t i = 0; i < timeline->pick_count; i++)
        g_array_append_val(moments, timeline->picks[i].time);
    for (guint i = 0; director->highlights && i < director->highlights->len; i++) {
        g_array_append_val(moments, g_array_index(director->highlights, Highlight, i).span.from);
        g_array_append_val(moments, g_array_index(director->highlights, Highlight, i).span.to);
    }
    for (guint i = moments->len; i-- > 0;) {
        const double time = g_array_index(moments, double, i);
        if (!(time >= director->window.from && time <= director->window.to))
            g_array_remove_index_fast(moments, i);
    }
    g_array_sort(moments, compare_times);
    return moments;
}

static GArray *direct(Director *director)
{
    g_autoptr(GArray) moments = find_moments(director);
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(SourceCut));
    double time = director->window.from;
    decide(director, time, cuts);
    for (guint next = 0;;) {
        while (next < moments->len && g_array_index(moments, double, next) <= time)
            next++;
        const double release = director->current.time + SHORTEST_CUT_SECONDS;
        const double moment = next < moments->len ? g_array_index(moments, double, next) : INFINITY;
        time = director->holds_cuts && release > time ? MIN(release, moment) : moment;
        if (time > director->window.to)
            return cuts;
        decide(director, time, cuts);
    }
}

static bool ever_follows_named(const Director *director, const GArray *cuts)
{
    for (guint i = 0; i < cuts->len; i++) {
        const PersonId person = g_array_index(cuts, SourceCut, i).person;
        if (person != NOBODY && director->match->player_of[person] == director->named)
            return true;
    }
    return false;
}

GArray *sources_choose(const Replay *replay, const char *name, Perspective perspective, GError **error)
{
    const Match *match = replay->match;
    const bool automatic = name && g_ascii_strcasecmp(name, "auto") == 0;
    const bool knows_all = perspective.kind == PERSPECTIVE_ALL;
    Director director = {.match = match,
                         .timeline = match->timeline,
                         .perspective = perspective,
                         .window = replay_window(replay),
                         .named = NO_PLAYER,
                         .holds_cuts = automatic && match->timeline->kind == DEMO_HLTV,
                         .uses_picks = knows_all && match->timeline->pick_count > 0};
    /* Live, he may be yet to join. */
    if (name && !automatic &&
        !match_find_player(match, name, &director.named, replay->is_live ? NULL : error) && !replay->is_live)
        return NULL;
    const Foresight foresight = replay->is_live ? FORESEE_NOTHING : knows_all ? FORESEE_ALL : FORESEE_BOMB;
    g_autoptr(GArray) highlights = director.holds_cuts && !director.uses_picks
                                       ? highlights_find(match, director.window.from, foresight)
                                       : NULL;
    director.highlights = highlights;
    g_autoptr(GArray) cuts = direct(&director);
    if (director.named != NO_PLAYER && !knows_all && !replay->is_live &&
        !ever_follows_named(&director, cuts)) {
        fail(error, FAULT_USAGE, "%s never plays for the team whose perspective is shown", name);
        return NULL;
    }
    return g_steal_pointer(&cuts);
}
