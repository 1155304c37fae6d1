/* The options that `render` and `frame` share, and the show that they make of a recording. */
#pragma once

#include "cli/open.h"
#include "render/frame/frame_renderer.h"

extern const OptionGroup picture_options, video_options;

/* Filled by `video_options`. */
extern Playback chosen_pace;

/* Fails unless the logos that were named can be used. Adds them to `digest`. */
bool picture_options_check(Digest *digest, GError **error);

bool picture_is_transparent(void);

/* Whether --view, --follow or --perspective was given. */
bool picture_has_viewpoint(void);

/* Finds a wrong format or encoder before a demo is read. */
bool picture_can_encode(const char *path, GError **error);

/* `chapters` (of Chapter) may be NULL. */
bool picture_encode(const FrameSource *source, const GArray *chapters, const char *path, GError **error);

/* A recording, told and drawn as the options ask. */
typedef struct {
    Replay *replay;
    SceneSource *story;
    Look look;
} Production;

Production *production_open(const char *const *demos, GError **error);
void production_free(Production *production);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Production, production_free)

/* Prints its warnings. */
FrameRenderer *production_show(const Production *production);
