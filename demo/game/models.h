/* What the names of models and events mean. Servers rename them freely, so only telling parts are matched. */
#pragma once

#include "demo/timeline.h"

typedef enum {
    MODEL_OTHER,
    MODEL_BRUSH,
    MODEL_GRENADE,
    MODEL_HOSTAGE,
    MODEL_DROPPED_BOMB,
    MODEL_PLANTED_BOMB,
    MODEL_LOOSE_WEAPON,
} ModelKind;

typedef struct {
    ModelKind kind;
    Weapon weapon; /* that it shows */
    Side side;     /* that wears it */
    int brush;     /* the map's model number */
} ModelMeaning;

/* Names are in lower case, without folder or extension. */
ModelMeaning model_named(const char *name, bool is_counter_strike);
Side model_side(const char *name);

/* The gun that this event fires; WEAPON_UNKNOWN for other events. */
Weapon weapon_fired_by(const char *event);
