/* Names beside the markers. Where each sits is a track worked out for a round at a time, so that names keep
 * clear of each other without jumping about, and a frame needs no earlier one. */
#pragma once

#include "render/view/markers.h"
#include "render/view/viewport.h"

/* For one thread. */
typedef struct Labels Labels;

Labels *labels_new(void);
void labels_free(Labels *labels);

void labels_draw(Labels *labels, const Viewport *viewport, const Canvas *canvas);
