/* A camera that keeps the living players and the bomb in frame, and moves smoothly. */
#pragma once

#include "analysis/scene/scene.h"

typedef struct Camera Camera;

/* Works out the camera's moves from what the source knows. */
Camera *camera_new(const SceneSource *source, Box map_bounds);
void camera_free(Camera *camera);

/* The part of the world that must be in frame. */
Box camera_box_at(const Camera *camera, double time);
