/* Damage, blindness and kills, kept in step. */
#pragma once

#include "analysis/combat/kills.h"

typedef struct Combat {
    Damage *damage;
    Blindness *blindness;
    Kills *kills;
} Combat;

/* Borrows the timeline, which may go on growing. */
Combat *combat_new(const Timeline *timeline);
void combat_free(Combat *combat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Combat, combat_free)

/* As blindness_advance. */
void combat_advance(Combat *combat, Stage *const *stages, double until);
