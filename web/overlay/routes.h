/* What the live overlay's server answers: the page, its patches, /frame.png and /state.json. */
#pragma once

#include "web/http/server.h"
#include "web/overlay/live_picture.h"

typedef struct {
    HttpHandler handler;
    LivePicture *picture;
} OverlayRoutes;

/* Borrows the picture. */
OverlayRoutes overlay_routes(LivePicture *picture);
