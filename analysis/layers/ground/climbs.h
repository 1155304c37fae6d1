/* The places where a player gains height without jumping. */
#pragma once

#include "map/bsp.h"

typedef enum { CLIMB_LADDER, CLIMB_LIFT, CLIMB_WATER, CLIMB_PUSH } ClimbKind;

/* Feet that are in the box can get to its top. */
typedef struct {
    ClimbKind kind;
    Box box;
} Climb;

/* An array of Climb. */
GArray *climbs_find(const Bsp *bsp);
