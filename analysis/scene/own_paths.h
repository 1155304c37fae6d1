/* Where a perspective's own players walked. A map drawn from everybody's paths would give the enemy's away.
 */
#pragma once

#include "analysis/match/match.h"

/* A timeline that holds only the parts and those paths. */
Timeline *own_paths_new(const Match *match, Perspective perspective);
