/* Following one player through a row of scenes, for a viewer that has only samples of them. */
#pragma once

#include "analysis/scene/scene.h"
#include "analysis/selection/selection.h"

/* Whether he came here from the scene `before`, which may be NULL, by moving, so that the way between may be
 * drawn. */
bool tracking_glides(const Scene *before, const Scene *scene, const ScenePlayer *player);

/* The layer to show while following him. It hears only of positions that the scene shows, so an unseen enemy
 * moves nothing. */
int tracking_layer(const Scene *scene, const ScenePlayer *player, bool glided, Selection *selection);
