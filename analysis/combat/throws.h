/* How a grenade was thrown, and what came of it. */
#pragma once

#include "analysis/combat/combat.h"

typedef struct {
    float speed;        /* the thrower's over the ground, in units a second; NAN if unknown */
    const Event *burst; /* NULL if it was lost from view, or the round ended first */
    Basis effect;       /* of the rest; unknown without a burst, and for a smoke */
    int to_enemies, to_teammates, enemies_killed; /* by an HE grenade */
    int enemies_flashed, teammates_flashed;
    float enemy_blind_seconds; /* added up */
} Throw;

/* For a grenade whose flight the combat has been advanced past. */
Throw throw_of(const Combat *combat, const Grenade *grenade);
