/* How people appear in a scene: their numbers, their short names and their running kills and deaths. */
#pragma once

#include "analysis/replay.h"
#include "analysis/scene/scene.h"

typedef struct Roster Roster;

/* `aliases` is as in SceneOptions. Borrows the replay. */
Roster *roster_new(const Replay *replay, const char *const *aliases);
void roster_free(Roster *roster);

/* The most people on one side at once; without sides, half of all. */
int roster_side_size(const Roster *roster);

/* Fills in number, names, kills and deaths. */
void roster_describe(const Roster *roster, const Scene *scene, const Status *status, ScenePlayer *player);

/* His alias, else his name without the clan tag. `status` is one of the timeline's. */
const char *roster_short_name(const Roster *roster, const Status *status);

/* Whether he is a coach and this is a live round, in which he has no card, marker or line in the feed. */
bool roster_leaves_out(const Roster *roster, PersonId person, double time);

/* His status, if he is listed among the players at that time; else NULL. */
const Status *roster_listed_status(const Roster *roster, PersonId person, double time);
