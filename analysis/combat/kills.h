/* What lies behind each kill: who helped, and what was in the killer's way. What the server tells wins. */
#pragma once

#include "analysis/combat/blindness.h"
#include "analysis/combat/damage.h"

/* An assist takes this much of the victim's health, in the life that he lost. */
enum { ASSIST_HEALTH_MIN = 41 };

/* Only an enemy of the victim assists, and only where another enemy kills. */
typedef struct {
    PersonId person; /* NOBODY for none, or with BASIS_UNKNOWN */
    Basis basis;
} Assist;

typedef struct {
    double time;
    size_t event;        /* in Timeline.events */
    Relation relation;   /* of the killer to the victim */
    Assist assist;       /* who, but for the killer, took most */
    Assist flash_assist; /* who, if not the killer, threw the flash that the victim was blind from */
    Finding through_wall, through_smoke; /* only a bullet goes through either */
    Finding killer_blind;
} Kill;

typedef struct {
    const Damage *damage;
    const Blindness *blindness;
    Kill *kills; /* one for each EVENT_KILL */
    size_t kill_count, next_event;
} Kills;

/* Borrows both. */
Kills *kills_new(const Damage *damage, const Blindness *blindness);
void kills_free(Kills *kills);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kills, kills_free)

/* As blindness_advance, once the damage and the blindness have been advanced as far. */
void kills_advance(Kills *kills, Stage *const *stages, double until);

/* NULL unless that event is a kill that it has been advanced to. */
const Kill *kills_find(const Kills *kills, size_t event);
