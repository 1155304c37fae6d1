/* What is kept of a team's round once its demo is closed. Labels and places are interned, so equal ones are
 * the same pointer. */
#pragma once

#include "analysis/economy/economy.h"
#include "analysis/scene/scene.h"

typedef enum {
    /* Of the whole team. */
    DEED_ROUND,   /* every round has one; its label is the buy */
    DEED_TARGET,  /* the site that they attacked */
    DEED_TACTIC,  /* the attack or the set-up */
    DEED_POST,    /* a site or place in a set-up, if all of that is known */
    DEED_ARRIVAL, /* the first of them at a place */
    DEED_PLANT,   /* by either team; its label is the site */

    /* Of one player. */
    DEED_PLAYED,
    DEED_HOLD,          /* where he stayed longest before the fighting */
    DEED_POST_PLANT,    /* where he was POST_PLANT_SECONDS after the plant */
    DEED_THROW,         /* from `spot` to `target` */
    DEED_OPENING_KILL,  /* he at `spot`, the enemy at `target` */
    DEED_OPENING_DEATH, /* the same */
    DEED_AWP,
    DEED_BOMB,  /* he had it as they left the spawn */
    DEED_ALONE, /* far from every teammate at the first kill */
    DEED_SAVE,  /* he outlived a lost round */
} DeedKind;

#define POST_PLANT_SECONDS 10.0
enum { WHOLE_TEAM = -1, HEADS_UNKNOWN = -1 };

typedef enum { GAIT_STILL, GAIT_WALKING, GAIT_RUNNING } Gait;

typedef struct ScoutedRound ScoutedRound;

typedef struct {
    const ScoutedRound *round;
    const char *label; /* the place of `spot` unless the kind says otherwise; NULL if it has no name */
    const char *target_place;
    DeedKind kind;
    int player;        /* an index into Dossier.players, or WHOLE_TEAM */
    float seconds;     /* since the freeze time ended; NAN for what has no moment */
    Spot spot, target; /* feet */
    float yaw, pitch;
    Weapon weapon;
    Gait gait;
    int16_t heads; /* the players at a post, or the enemies who looked into a flashbang */
    bool has_spot, has_target, ducking, jumping;
} Deed;

/* An unbroken stretch of one player's way, before the plant or after it. */
typedef struct {
    int player;
    GArray *spots; /* of Spot */
    bool after_plant, ends_in_death;
} Walk;

typedef enum { AFTER_OTHER, AFTER_LOSS, AFTER_PISTOL_WIN, AFTER_PISTOL_LOSS } Precedent;

struct ScoutedRound {
    int match;  /* an index into Dossier.matches */
    int index;  /* in Dossier.rounds */
    int number; /* in its match */
    Side side;
    Span play;
    double clock_seconds; /* on the round clock as play begins; NAN if unknown */
    RoundReason reason;
    Precedent precedent;
    Buy buy, enemy_buy;
    Amount start_money, equipment_value; /* for each player, on average */
    const char *tactic, *pace;           /* NULL if unknown; the pace is "fast" or "slow" */
    bool won, pistol;
    bool is_followed; /* the demo shows where the team was nearly throughout; else it has no deeds of place */
    GArray *deeds;    /* of Deed */
    GArray *walks;    /* of Walk */
};

#define DEED_BIT(kind) (1U << (kind))
