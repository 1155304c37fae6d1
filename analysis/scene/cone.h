/* A player's field of view on the map, as far as the walls let it reach. */
#pragma once

#include "analysis/scene/obstacles.h"
#include "analysis/scene/scene.h"

#define CONE_HALF_DEGREES 45.0F
enum { CONE_MAX_POINTS = 64 };

/* The far edge of the cone, from his right to his left. */
typedef struct {
    Vec2 points[CONE_MAX_POINTS];
    size_t count;
} Cone;

void cone_of(const Obstacles *obstacles, const ScenePlayer *player, float reach, Cone *cone);
