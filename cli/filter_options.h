/* The filters that find, heatmap and an overlay share. */
#pragma once

#include "analysis/moments/filter.h"
#include "cli/command.h"

extern const OptionGroup filter_options;

/* Without --event, the kind is `usual`; MOMENT_ROUND gives way to a kind that the other filters ask about. */
bool filter_options_read(const Settings *settings, MomentKind usual, MomentFilter *filter, GError **error);

/* For whole moments: a round has no one place, so asking for one means a kill, and with --event round fails.
 */
bool filter_options_read_moments(const Settings *settings, MomentFilter *filter, GError **error);

/* Whether any was given besides --player and --team. */
bool filter_options_go_beyond_names(const Settings *settings);
