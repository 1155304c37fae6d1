/* View cones on the map. */
#pragma once

#include "render/view/markers.h"

void cones_draw(const Canvas *canvas);
