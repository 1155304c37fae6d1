/* Private to this folder: one team's round while it is being taken down. */
#pragma once

#include "analysis/replay.h"
#include "analysis/scouting/deeds.h"

typedef struct {
    const Replay *replay;
    const Round *round;
    const Stage *stage;
    GArray *members;    /* of PersonId: the team's players who began the round alive */
    double first_kill;  /* the end of play if there was none */
    const Event *plant; /* NULL if none came before the round was decided */
    ScoutedRound *notes;
} Watch;

static inline PersonId watch_member(const Watch *watch, guint index)
{
    return g_array_index(watch->members, PersonId, index);
}

bool watch_has_member(const Watch *watch, PersonId person);
bool watch_is_alive(const Watch *watch, PersonId person, double time);

/* Where he is, or was a moment ago; false if the demo does not tell. */
bool watch_pose(const Watch *watch, PersonId person, double time, Pose *pose);

Spot watch_spot(const Watch *watch, Vec3 feet);

/* Its callout, else the bomb site that it is at; interned. NULL if it is neither. */
const char *watch_place(const Watch *watch, Vec3 feet);

/* Adds a deed, which lasts until the next is added. `person` may be NOBODY, and `time` NAN. */
Deed *watch_note(const Watch *watch, DeedKind kind, PersonId person, double time);

/* Gives the deed his spot, place and aim. */
void watch_locate(const Watch *watch, Deed *deed, const Pose *pose);

/* movement.c: walks, arrivals, holds, post-plant positions and who was alone. */
void watch_movement(const Watch *watch);

/* throws.c */
void watch_throws(const Watch *watch);
