/* A clip's caption, in the line below the map. */
#pragma once

#include "render/draw/pen.h"

/* `accent` marks its beginning. Draws nothing of an empty text, or in an empty place. */
void subtitle_draw(Pen *pen, Rect place, const char *text, Colour accent);
