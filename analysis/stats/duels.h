/* How one round's fights went: the opening kill, trades and clutches. */
#pragma once

#include "analysis/match/match.h"

#define TRADE_SECONDS 5.0

/* The first counted kill; NULL if there is none, or the recording lacks the round's start. */
const Event *duels_opening(const Match *match, const Round *round);

/* Whether `kill` avenges `death`: its victim killed the killer's teammate at most TRADE_SECONDS before. */
bool duels_avenges(const Match *match, const Event *kill, const Event *death);

typedef struct {
    PersonId person; /* NOBODY if there was no clutch */
    int enemies;     /* alive when he was left alone */
    bool won;
} Clutch;

/* The side's last survivor, if he was left alone against anyone before the round was decided. */
Clutch duels_clutch(const Match *match, const Round *round, Side side);

/* The clutch that tells the round's story: the one that was won, else the one against more enemies. */
Clutch duels_main_clutch(const Match *match, const Round *round);
