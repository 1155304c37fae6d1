/* How one round's fights went: the opening kill, trades and clutches. */
#pragma once

#include "analysis/match/match.h"

#define TRADE_SECONDS 5.0

/* Whether the recording holds all of the round's play up to where it ends. */
static inline bool round_is_seen_from_freeze(const Round *round)
{
    return round->played.start_seen || round->played.freeze_end > round->played.start;
}

/* The first counted kill; NULL if there is none, or the recording lacks the round's start. */
const Event *duels_opening(const Match *match, const Round *round);

/* Whether this kill's victim had killed a teammate of the killer at most TRADE_SECONDS before, in its round.
 */
bool duels_is_trade(const Match *match, const Round *round, const Event *kill);

/* Whether such a kill avenged this one. */
bool duels_is_traded(const Match *match, const Round *round, const Event *death);

/* How many of the side lived just before this kill; -1 if that is unknown. */
int duels_alive_before(const Match *match, Side side, const Event *kill);

typedef struct {
    PersonId person; /* NOBODY if there was no clutch */
    int enemies;     /* alive when he was left alone */
    bool won;
} Clutch;

/* The side's last survivor, if he was left alone against anyone before the round was decided. */
Clutch duels_clutch(const Match *match, const Round *round, Side side);

/* The clutch that tells the round's story: the one that was won, else the one against more enemies. */
Clutch duels_main_clutch(const Match *match, const Round *round);
