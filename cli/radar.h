/* A recording, ready to be drawn as the settings ask. */
#pragma once

#include "cli/open.h"
#include "render/frame/frame_renderer.h"

/* Fails unless the logos that were named can be used, and adds them to `digest`. Also gives the warnings
 * below, except for a video of clips, whose view is chosen later. */
bool picture_options_check(const Settings *settings, Digest *digest, GError **error);

/* Warns of options that change nothing in the view that these settings give. */
void picture_warn_of_unused_options(const Settings *settings);

typedef struct {
    const Settings *settings;
    GPtrArray *logos; /* images, in the order of the settings' */
    Look look;
    Replay *replay;      /* NULL from radar_new */
    SceneSource *scenes; /* likewise */
} Radar;

/* With all of the look that needs no recording. Borrows the settings. */
Radar *radar_new(const Settings *settings, GError **error);

Radar *radar_open(const Settings *settings, const char *const *demos, GError **error);
void radar_free(Radar *radar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Radar, radar_free)

/* Fits the look to this replay, and finds the players and teams that the settings name. In a live replay one
 * who is not there yet is only a warning, unless it is the perspective's team. `earlier` is as in
 * SceneOptions. */
SceneSource *radar_open_scenes(Radar *radar, const Replay *replay, const SceneSource *earlier,
                               GPtrArray *warnings, GError **error);

/* Sets the radar's scenes in that way, and prints their warnings. Borrows the replay. */
bool radar_show(Radar *radar, const Replay *replay, const SceneSource *earlier, GError **error);

/* Prints its warnings. */
FrameRenderer *radar_renderer_new(const Radar *radar);

/* A new image of the moment or the card that the settings name. */
cairo_surface_t *radar_draw_still(const Radar *radar, GError **error);
