/* The counting that the files of stats.h share. */
#pragma once

#include "analysis/stats/stats.h"

typedef struct {
    const Replay *replay;
    const Match *match;
    const Spans *spans;
    Perspective perspective;
    PlayerStats *players;
} Tally;

/* Adds to a figure of this person, who may be NOBODY, on the side that he then played. */
void tally_add(const Tally *tally, PersonId person, double time, Stat stat, int amount);

/* In combat_stats.c: damage dealt, shots and flashes, and the assists in one kill that counts. */
void tally_combat(const Tally *tally);
void tally_assists(const Tally *tally, const Event *event);
