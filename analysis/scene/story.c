#include "analysis/scene/story.h"

#include "analysis/scene/own_paths.h"
#include "analysis/scene/sight.h"

/* In a longer skip the recording's clock ran on with the game. A shorter one is a jump over more than it
 * lasts. */
#define TIMED_SKIP_MIN_SECONDS 1.0

static bool is_told_by(const Story *story, Side side, double time)
{
    return story->perspective.kind == PERSPECTIVE_ALL ||
           (side != SIDE_NONE && side == story_side_at(story, time));
}

bool story_is_own(const Story *story, PersonId person, double time)
{
    return is_told_by(story, match_side_of(story->replay->match, person, time), time);
}

bool story_loses_time(const Story *story, Span span)
{
    for (const Span *skip; (skip = timeline_skip_in(story->replay->timeline, span));
         span.to = nextafter(skip->from, -INFINITY))
        if (skip->to - skip->from < TIMED_SKIP_MIN_SECONDS)
            return true;
    return false;
}

Spot story_spot(const Story *story, Vec3 position, double time)
{
    return (Spot){position, stage_layer_at(replay_stage_at(story->replay, time), position)};
}

static double known_from(const Story *story, bool own, Vec3 position, Span span)
{
    if (span.to < story->window.from)
        return INFINITY;
    return own ? span.from : sight_first_seen(story->replay, story->perspective, position, span);
}

static double *find_known_smokes(const Story *story)
{
    const Timeline *timeline = story->replay->timeline;
    double *known = g_new(double, timeline->smoke_count);
    for (size_t i = 0; i < timeline->smoke_count; i++) {
        const Smoke *smoke = &timeline->smokes[i];
        known[i] = known_from(story, story_is_own(story, smoke->thrower, smoke->span.from), smoke->centre,
                              smoke->span);
    }
    return known;
}

static double *find_known_bursts(const Story *story)
{
    const Timeline *timeline = story->replay->timeline;
    double *known = g_new(double, timeline->event_count);
    for (size_t i = 0; i < timeline->event_count; i++) {
        const Event *event = &timeline->events[i];
        known[i] = INFINITY;
        if (event->has_position && (event->kind == EVENT_HE_DETONATE || event->kind == EVENT_FLASH_DETONATE))
            known[i] = known_from(story, story_is_own(story, event->actor, event->time), event->position,
                                  (Span){event->time, event->time});
    }
    return known;
}

static bool lacks_a_map(const Replay *replay)
{
    for (size_t i = 0; i < replay->timeline->part_count; i++)
        if (!replay->stages[i]->map->bsp)
            return true;
    return false;
}

static void warn_of_blindness(const Replay *replay, GPtrArray *warnings)
{
    for (size_t i = 0; i < replay->timeline->part_count; i++)
        if (!replay->stages[i]->map->bsp)
            g_ptr_array_add(warnings,
                            g_strdup_printf("no enemy is shown on %s: without the map's BSP there is "
                                            "no telling what a team could see",
                                            replay->timeline->parts[i].map));
}

Story *story_new(const Replay *replay, const StoryOptions *options, GPtrArray *warnings, GError **error)
{
    Follow *follow = follow_new(replay, options->follow, options->perspective, error);
    if (!follow)
        return NULL;
    SightLog *seen = NULL;
    if (options->perspective.kind != PERSPECTIVE_ALL) {
        warn_of_blindness(replay, warnings);
        seen = sight_log_new(replay, options->perspective, options->earlier ? options->earlier->seen : NULL);
    }
    Story *story = g_new(Story, 1);
    *story = (Story){
        .replay = replay,
        .perspective = options->perspective,
        .window = replay_window(replay),
        .seen = seen,
        .person_count = replay->timeline->person_count,
        .follow = follow,
        .roster = roster_new(replay, options->aliases),
        .own_paths = seen && lacks_a_map(replay) ? own_paths_new(replay->match, options->perspective) : NULL,
        .histories = histories_new(replay, options->perspective, seen ? seen->spans : NULL)};
    story->smoke_known = find_known_smokes(story);
    story->burst_known = find_known_bursts(story);
    story->bomb_known = story_find_known_bombs(story);
    return story;
}

void story_free(Story *story)
{
    if (!story)
        return;
    follow_free(story->follow);
    roster_free(story->roster);
    timeline_free(story->own_paths);
    histories_free(story->histories, story->person_count);
    sight_log_free(story->seen);
    g_free(story->smoke_known);
    g_free(story->burst_known);
    g_free(story->bomb_known);
    g_free(story);
}

const Replay *story_replay(const Story *story)
{
    return story->replay;
}

const Timeline *story_paths(const Story *story)
{
    return story->seen ? story->own_paths : story->replay->timeline;
}

int story_side_size(const Story *story)
{
    return roster_side_size(story->roster);
}

bool story_known_spot(const Story *story, PersonId person, double time, Spot *spot)
{
    const Marker marker =
        history_marker_at(&story->histories[person], &story->replay->timeline->people[person], time);
    if (marker.kind == MARKER_LIVE)
        *spot = story_spot(story, marker.feet, time);
    return marker.kind == MARKER_LIVE;
}

Side story_side_at(const Story *story, double time)
{
    return perspective_side_at(story->replay->match, story->perspective, time);
}

GPtrArray *story_stages(const Story *story)
{
    GPtrArray *stages = g_ptr_array_new();
    for (size_t part = 0; part < story->replay->timeline->part_count; part++)
        if (!g_ptr_array_find(stages, story->replay->stages[part], NULL))
            g_ptr_array_add(stages, story->replay->stages[part]);
    return stages;
}

void story_sample_span(const Story *story, Span span, GArray *spots)
{
    const size_t people = story->replay->timeline->person_count;
    for (int second = 0; span.from + second < span.to; second++) {
        Spot spot;
        for (size_t person = 0; person < people; person++)
            if (story_known_spot(story, (PersonId)person, span.from + second, &spot))
                g_array_append_val(spots, spot);
    }
}

void story_sample_stage(const Story *story, const Stage *stage, GArray *spots)
{
    for (size_t part = 0; part < story->replay->timeline->part_count; part++)
        if (story->replay->stages[part] == stage)
            story_sample_span(story, story->replay->timeline->parts[part].span, spots);
}
