/* `render --overlay`: its options, and gathering its rounds from many demos. */
#pragma once

#include "cli/command.h"

extern const OptionGroup overlay_options;

/* Whether any of its options was given. */
bool overlay_is_wanted(const Settings *settings);

bool overlay_run(const Settings *settings, const char *ending, GError **error);
