/* What each player did in each life that could be a highlight, how good it is, and what to call it. */
#pragma once

#include "analysis/moments/best_plays.h"

typedef struct {
    const Round *round; /* NULL outside every round */
    int player;         /* NO_PLAYER for a round that decides the match with nobody's play in it */
    int team;
    GArray *beats; /* of double, rising and not empty: the times that must be shown */
    double worth;

    int kills;
    const Event *last_kill;
    bool one_weapon;    /* all its kills were made with the last one's */
    int clutch_enemies; /* 0 unless he won a clutch */
    bool defused;
    double fuse_left; /* at the defuse; NAN if unknown */
    bool decides_match;
} Play;

/* An array of Play, which frees their beats. */
GArray *plays_find(const Match *match, const BestPlayOptions *options);

/* As PlayCut.event. */
const char *play_event(const Play *play);

/* Newly allocated. */
char *play_caption(const Match *match, const Play *play);
