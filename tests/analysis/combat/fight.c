#include "tests/analysis/combat/fight.h"

enum { POSES_A_SECOND = 16 };

Fight *fight_new(DemoKind kind)
{
    Fight *fight = g_new0(Fight, 1);
    fight->timeline = timeline_new();
    fight->timeline->kind = kind;
    timeline_add_part(fight->timeline, "hall", "cstrike", 0);
    fight->damage = damage_new(fight->timeline);
    fight->blindness = blindness_new(fight->timeline);
    fight->kills = kills_new(fight->damage, fight->blindness);
    return fight;
}

void fight_free(Fight *fight)
{
    kills_free(fight->kills);
    blindness_free(fight->blindness);
    damage_free(fight->damage);
    bsp_free(fight->map.bsp);
    timeline_free(fight->timeline);
    g_free(fight);
}

PersonId fight_join(Fight *fight, Side side, Weapon weapon, Vec2 place, float yaw)
{
    Timeline *timeline = fight->timeline;
    const Status status = {
        .name = "", .side = side, .weapon = weapon, .health = FULL_HEALTH_POINTS, .alive = true};
    const PersonId id = timeline_add_person(timeline, (int)timeline->person_count + 1, status);
    for (int i = 0; i <= FIGHT_SECONDS * POSES_A_SECOND; i++)
        track_add(&timeline->people[id].track, (Pose){.time = (float)i / POSES_A_SECOND,
                                                      .origin = {place.x, place.y, STANDING_HALF_HEIGHT},
                                                      .yaw = yaw});
    return id;
}

static Status status_of(const Fight *fight, PersonId person, double time)
{
    Status status = *person_last_status(&fight->timeline->people[person], time);
    status.time = time;
    return status;
}

void fight_shoot(Fight *fight, double time, PersonId shooter)
{
    const Pose *pose = fight->timeline->people[shooter].track.poses;
    APPEND(fight->timeline->shots, fight->timeline->shot_count,
           (Shot){time, shooter, status_of(fight, shooter, time).weapon, pose->origin, pose->yaw, 0, false});
}

void fight_sound(Fight *fight, double time, SoundKind kind, PersonId person)
{
    APPEND(fight->timeline->sounds, fight->timeline->sound_count,
           (Sound){time, kind, person, fight->timeline->people[person].track.poses->origin});
}

Injury *fight_hurt(Fight *fight, double time, PersonId victim, int health)
{
    Timeline *timeline = fight->timeline;
    Status status = status_of(fight, victim, time);
    status.health = (int16_t)(status.health - health);
    status.alive = status.health > 0;
    timeline_set_status(timeline, victim, status);
    APPEND(timeline->injuries, timeline->injury_count,
           (Injury){
               .time = time, .victim = victim, .health_lost = (int16_t)health, .health_left = status.health});
    return &timeline->injuries[timeline->injury_count - 1];
}

Event *fight_kill(Fight *fight, double time, PersonId killer, PersonId victim)
{
    fight_hurt(fight, time, victim, status_of(fight, victim, time).health);
    Event *kill = timeline_add_event(fight->timeline, time, EVENT_KILL, killer, victim);
    kill->weapon = killer == NOBODY ? WEAPON_UNKNOWN : status_of(fight, killer, time).weapon;
    return kill;
}

void fight_detonate(Fight *fight, double time, EventKind kind, PersonId thrower, Vec2 place)
{
    Event *event = timeline_add_event(fight->timeline, time, kind, thrower, NOBODY);
    event->has_position = true;
    event->position = (Vec3){place.x, place.y, STANDING_HALF_HEIGHT};
}

void fight_judge(Fight *fight)
{
    Stage *const stages[] = {&(Stage){.map = &fight->map}};
    timeline_end_part(fight->timeline, FIGHT_SECONDS);
    damage_advance(fight->damage, INFINITY);
    blindness_advance(fight->blindness, stages, INFINITY);
    kills_advance(fight->kills, stages, INFINITY);
}
