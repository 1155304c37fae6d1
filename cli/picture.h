/* The options that `render` and `frame` share, and the radar that they make of a recording. */
#pragma once

#include "cli/open.h"
#include "render/frame/frame_renderer.h"

extern const OptionGroup picture_options, video_options;

/* Fails unless the logos that were named can be used. Adds them to `digest`. */
bool picture_options_check(const Settings *settings, Digest *digest, GError **error);

/* Finds a wrong format or encoder before a demo is read. */
bool picture_can_encode(const Settings *settings, const char *path, GError **error);

/* `chapters` (of Chapter) may be NULL. */
bool picture_encode(const Settings *settings, const FrameSource *source, const GArray *chapters,
                    const char *path, GError **error);

/* A recording, ready to be drawn as the settings ask. */
typedef struct {
    Replay *replay;
    SceneSource *scenes;
    Look look;
} Radar;

Radar *radar_open(const Settings *settings, const char *const *demos, GError **error);
void radar_free(Radar *radar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Radar, radar_free)

/* Prints its warnings. */
FrameRenderer *radar_renderer_new(const Radar *radar);
