#include "cli/timeline_tables.h"

#include "base/error.h"

#define PLAYER_COLUMNS \
    "time,round,index,name,team,alive,health,x,y,z,yaw,pitch,ducking,has_bomb,weapon,layer,place"
#define EVENT_COLUMNS "time,round,event,actor_index,actor,target_index,target,detail,headshot,x,y,z"

enum { TIME_DECIMALS = 3, UNIT_DECIMALS = 2, DEGREE_DECIMALS = 1 };

static void put_integer(Table *table, bool known, int64_t value)
{
    if (known)
        table_integer(table, value);
    else
        table_null(table);
}

static void put_position(Table *table, bool known, Vec3 position)
{
    table_number(table, known ? position.x : NAN, UNIT_DECIMALS);
    table_number(table, known ? position.y : NAN, UNIT_DECIMALS);
    table_number(table, known ? position.z : NAN, UNIT_DECIMALS);
}

static void put_moment(Table *table, const Replay *replay, double time)
{
    const Round *round = match_round_at(replay->match, time);
    table_number(table, time, TIME_DECIMALS);
    put_integer(table, round && round->number, round ? round->number : 0);
}

static void put_player(Table *table, const Replay *replay, const Person *person, const Status *status,
                       double time)
{
    Pose pose = {0};
    const bool placed = status->alive && track_pose_at(&person->track, time, &pose);
    const bool aims = placed && !(pose.flags & POSE_FIX);
    const Stage *stage = replay->stages[person->part];
    const int layer = placed ? stage_layer_at(stage, pose_feet(&pose)) : NO_LAYER;
    const bool bomb_known =
        placed || status->has_bomb || status->side == SIDE_CT || (!status->alive && !status->life_unknown);
    put_moment(table, replay, time);
    table_integer(table, person->index);
    table_text(table, status->name);
    table_text(table, status->side == SIDE_T || status->side == SIDE_CT ? side_name(status->side) : NULL);
    put_integer(table, !status->life_unknown, status->alive);
    put_integer(table, status->health != HEALTH_UNKNOWN, status->health);
    put_position(table, placed, pose.origin);
    table_number(table, aims ? angle_between(0, pose.yaw) : NAN, DEGREE_DECIMALS);
    table_number(table, aims ? pose.pitch : NAN, DEGREE_DECIMALS);
    put_integer(table, aims, (pose.flags & POSE_DUCKING) != 0);
    put_integer(table, bomb_known, status->has_bomb);
    table_text(table, weapon_name(status->weapon));
    put_integer(table, layer != NO_LAYER, layer);
    table_text(table, placed ? map_place_at(stage->map, pose_feet(&pose)) : NULL);
}

static bool plays(const Person *person, const Status *status)
{
    return status->side == SIDE_T || status->side == SIDE_CT || status->alive ||
           (status->side == SIDE_NONE && person->track.count > 0 &&
            person->track.poses[0].time <= status->time);
}

static int compare_indices(gconstpointer a, gconstpointer b)
{
    return (*(const Person *const *)a)->index - (*(const Person *const *)b)->index;
}

static bool put_players(Table *table, const Replay *replay, const GPtrArray *people, Span span,
                        double rate_hz, GError **error)
{
    for (int64_t sample = (int64_t)ceil(span.from * rate_hz); (double)sample / rate_hz < span.to; sample++) {
        const double time = (double)sample / rate_hz;
        for (guint i = 0; i < people->len; i++) {
            const Status *status = person_status_at(people->pdata[i], time);
            if (status && plays(people->pdata[i], status))
                put_player(table, replay, people->pdata[i], status, time);
        }
        if (cancelled(error))
            return false;
    }
    return true;
}

bool export_players(const Replay *replay, const Spans *spans, double rate_hz, const char *path, bool replace,
                    TableFormat format, GError **error)
{
    g_autoptr(Table) table = table_open(path, replace, format, PLAYER_COLUMNS, error);
    if (!table)
        return false;
    g_autoptr(GPtrArray) people = g_ptr_array_new();
    for (size_t i = 0; i < replay->timeline->person_count; i++)
        g_ptr_array_add(people, &replay->timeline->people[i]);
    g_ptr_array_sort(people, compare_indices);
    for (size_t i = 0; i < spans->count; i++)
        if (!put_players(table, replay, people, spans->spans[i], rate_hz, error))
            return false;
    return table_commit(table, error);
}

static void put_person(Table *table, const Timeline *timeline, PersonId id, double time)
{
    const Person *person = id == NOBODY ? NULL : &timeline->people[id];
    put_integer(table, person, person ? person->index : 0);
    table_text(table, person ? person_last_status(person, time)->name : NULL);
}

static void put_event(Table *table, const Replay *replay, const Event *event)
{
    put_moment(table, replay, event->time);
    table_text(table, event_kind_name(event->kind));
    put_person(table, replay->timeline, event->actor, event->time);
    put_person(table, replay->timeline, event->target, event->time);
    table_text(table, event->detail);
    put_integer(table, event->kind == EVENT_KILL && replay->timeline->round_count > 0, event->headshot);
    put_position(table, event->has_position, event->position);
}

bool export_events(const Replay *replay, const Spans *spans, const char *path, bool replace,
                   TableFormat format, GError **error)
{
    g_autoptr(Table) table = table_open(path, replace, format, EVENT_COLUMNS, error);
    if (!table)
        return false;
    const Timeline *timeline = replay->timeline;
    for (size_t i = 0; i < timeline->event_count; i++) {
        const Event *event = &timeline->events[i];
        /* A span leaves out its end, but the recording's last moment belongs to it. */
        if (spans_contain(spans, MIN(event->time, nextafter(timeline->duration, 0))))
            put_event(table, replay, event);
    }
    return table_commit(table, error);
}
