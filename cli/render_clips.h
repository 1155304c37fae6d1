/* `render --clips` and `render --highlights`. */
#pragma once

#include "cli/option.h"

extern const OptionGroup clip_options;

bool render_clips(const Settings *settings, const char *ending, GError **error);
bool render_highlights(const Settings *settings, const char *ending, GError **error);
