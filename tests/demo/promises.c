#include "tests/demo/promises.h"

#define HOLDS(condition) \
    if (!(condition))    \
    return #condition
#define SORTED(items, count, field)      \
    for (size_t i = 0; i < (count); i++) \
    HOLDS((items)[i].field >= (i ? (items)[i - 1].field : 0) && (items)[i].field <= timeline->duration)

static bool is_person(const Timeline *timeline, PersonId id)
{
    return id >= NOBODY && id < (PersonId)timeline->person_count;
}

static bool is_text(const char *text)
{
    return text && g_utf8_validate(text, -1, NULL);
}

static bool is_track(const Timeline *timeline, const Track *track)
{
    for (const Pose *pose = track->poses; pose < track->poses + track->count; pose++) {
        if (!vec3_is_finite(pose->origin) || !isfinite(pose->yaw + pose->pitch) ||
            pose->time > timeline->duration || (pose > track->poses && pose->time <= pose[-1].time))
            return false;
    }
    return true;
}

static const char *broken_by_people(const Timeline *timeline)
{
    for (const Person *person = timeline->people; person < timeline->people + timeline->person_count;
         person++) {
        HOLDS(person->status_count >= 1 && person->part < (int)timeline->part_count);
        HOLDS(person->present.from <= person->present.to && isfinite(person->present.to));
        HOLDS(is_track(timeline, &person->track));
        SORTED(person->statuses, person->status_count, time);
        for (const Status *status = person->statuses; status < person->statuses + person->status_count;
             status++)
            HOLDS(is_text(status->name) && status->weapon < WEAPON_COUNT && status->side <= SIDE_SPECTATOR);
    }
    return NULL;
}

static const char *broken_by_order(const Timeline *timeline)
{
    SORTED(timeline->parts, timeline->part_count, span.from);
    SORTED(timeline->events, timeline->event_count, time);
    SORTED(timeline->rounds, timeline->round_count, start);
    SORTED(timeline->shots, timeline->shot_count, time);
    SORTED(timeline->injuries, timeline->injury_count, time);
    SORTED(timeline->sounds, timeline->sound_count, time);
    SORTED(timeline->readouts, timeline->readout_count, time);
    SORTED(timeline->whiteouts, timeline->whiteout_count, time);
    SORTED(timeline->loose_weapons, timeline->loose_weapon_count, span.from);
    SORTED(timeline->grenades, timeline->grenade_count, flight.from);
    SORTED(timeline->smokes, timeline->smoke_count, span.from);
    SORTED(timeline->bomb, timeline->bomb_count, time);
    SORTED(timeline->hostages, timeline->hostage_count, span.from);
    SORTED(timeline->observer, timeline->observer_count, time);
    SORTED(timeline->picks, timeline->pick_count, time);
    SORTED(timeline->skips, timeline->skip_count, from);
    SORTED(timeline->clock, timeline->clock_count, time);
    return NULL;
}

static const char *broken_by_things(const Timeline *timeline)
{
    for (const Event *event = timeline->events; event < timeline->events + timeline->event_count; event++)
        HOLDS(is_person(timeline, event->actor) && is_person(timeline, event->target) &&
              vec3_is_finite(event->position) && (!event->detail || is_text(event->detail)));
    for (const ServerRound *round = timeline->rounds; round < timeline->rounds + timeline->round_count;
         round++)
        HOLDS(round->start <= round->close && round->close <= timeline->duration &&
              !(round->end < round->start) && !(round->end > round->close) &&
              !(round->freeze_end < round->start) && !(round->freeze_end > round->close));
    for (const Grenade *grenade = timeline->grenades; grenade < timeline->grenades + timeline->grenade_count;
         grenade++)
        HOLDS(weapon_class(grenade->kind) == CLASS_GRENADE && is_track(timeline, &grenade->path));
    for (const Hostage *hostage = timeline->hostages; hostage < timeline->hostages + timeline->hostage_count;
         hostage++)
        HOLDS(hostage->span.to <= timeline->duration && is_track(timeline, &hostage->track));
    for (const BombStatus *bomb = timeline->bomb; bomb < timeline->bomb + timeline->bomb_count; bomb++)
        HOLDS(is_person(timeline, bomb->person) && vec3_is_finite(bomb->position));
    for (const Part *part = timeline->parts; part < timeline->parts + timeline->part_count; part++)
        HOLDS(is_text(part->map) && is_text(part->game) && is_person(timeline, part->recorder));
    HOLDS(timeline->events && timeline->rounds && timeline->bomb && timeline->part_count >= 1 &&
          is_track(timeline, &timeline->camera));
    return NULL;
}

const char *timeline_broken_promise(const Timeline *timeline)
{
    const char *broken = broken_by_people(timeline);
    broken = broken ? broken : broken_by_order(timeline);
    return broken ? broken : broken_by_things(timeline);
}
