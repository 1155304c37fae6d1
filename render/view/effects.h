/* Smokes, grenades, bursts, shots and the lines of kills, on the map. */
#pragma once

#include "render/view/markers.h"

void effect_draw(const Canvas *canvas, const SceneEffect *effect);
