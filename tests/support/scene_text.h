/* All of a scene as text, so that two can be compared and their difference read. */
#pragma once

#include "analysis/scene/scene.h"

/* Newly allocated. */
char *scene_text(const Scene *scene);
