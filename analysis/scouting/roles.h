/* What each player does on one side of one map. */
#pragma once

#include "analysis/scouting/habits.h"

typedef struct {
    int player;
    const char *title; /* "AWPer", "Entry"...; NULL if he played too few rounds to tell */
    Habit *played;
    Habit *awp, *opening_kills, *opening_deaths, *alone, *bomb, *throws; /* each NULL if never */
    GPtrArray *holds;                                                    /* of Habit */
} PlayerRole;

enum { ROLE_MIN_ROUNDS = 4 };

/* A new array of PlayerRole, from an array of one side's ScoutedRound. Those who played most come first. */
GPtrArray *roles_find(const GPtrArray *rounds);
