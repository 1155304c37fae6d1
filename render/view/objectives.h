/* The bomb and the hostages on the map. */
#pragma once

#include "render/view/markers.h"

void objectives_draw(const Canvas *canvas);
