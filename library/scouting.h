/* Gathers a team's dossier from the demos of a library. */
#pragma once

#include "analysis/scouting/dossier.h"
#include "library/library.h"

/* Reads the club's demos on that map, or with NULL on any, several at once. Borrows `options`, which are the
 * library's. Fails if they hold no whole round. */
Dossier *scouting_gather(Library *library, int club, const char *map, const ReplayOptions *options,
                         GError **error);
