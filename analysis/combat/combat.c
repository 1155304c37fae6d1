#include "analysis/combat/combat.h"

Combat *combat_new(const Timeline *timeline)
{
    Combat *combat = g_new(Combat, 1);
    combat->damage = damage_new(timeline);
    combat->blindness = blindness_new(timeline);
    combat->kills = kills_new(combat->damage, combat->blindness);
    return combat;
}

void combat_free(Combat *combat)
{
    if (!combat)
        return;
    kills_free(combat->kills);
    blindness_free(combat->blindness);
    damage_free(combat->damage);
    g_free(combat);
}

void combat_advance(Combat *combat, Stage *const *stages, double until)
{
    damage_advance(combat->damage, until);
    blindness_advance(combat->blindness, stages, until);
    kills_advance(combat->kills, stages, until);
}
