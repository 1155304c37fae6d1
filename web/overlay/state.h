/* The moment on air as JSON, for a caster's own graphics. It is made from the scene, and so holds no more
 * than the picture shows. */
#pragma once

#include "analysis/scene/scene.h"

/* `scene` is NULL before the first, and `waiting` while play runs. */
GBytes *overlay_state(const Scene *scene, const char *waiting);
