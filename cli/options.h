/* Options that several commands share. A command lists the groups that it takes. */
#pragma once

#include "cli/command.h"

extern const OptionGroup game_options;      /* --game, --corrections */
extern const OptionGroup demo_options;      /* --join, --team-names, --live, --name-encoding and the like */
extern const OptionGroup selection_options; /* --rounds, --from, --to, --all */
extern const OptionGroup output_options;    /* -o, --force, --threads */
extern const OptionGroup map_options;       /* --map-mode, --smoothing, --size */

bool selection_options_check(const Settings *settings, GError **error);

/* Fails unless the folders and the corrections that were named can be used. Adds the latter to `digest`. */
bool game_options_check(const Settings *settings, Digest *digest, GError **error);
