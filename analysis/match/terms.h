/* A match's plain terms, for code that must not see a whole Match. */
#pragma once

#include "demo/terms.h"

enum { NO_TEAM = -1, TEAM_COUNT = 2, FIRST_OVERTIME_HALF = 2 };

typedef enum { ROUND_LIVE, ROUND_WARM_UP, ROUND_KNIFE, ROUND_RESTARTED } RoundKind;

/* Whose knowledge is shown. Zeroed, it is everybody's. */
typedef struct {
    enum { PERSPECTIVE_ALL, PERSPECTIVE_SIDE, PERSPECTIVE_TEAM } kind;
    Side side;
    int team;
} Perspective;
