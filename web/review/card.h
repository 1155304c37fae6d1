/* A round as the page lists it: its result, each side's plan, and the highlights that filters ask about. */
#pragma once

#include "analysis/replay.h"

#include <jansson.h>

/* Holds nothing of the enemy that the perspective could not know. `names` is by player. */
json_t *card_describe(const Replay *replay, const Round *round, Perspective perspective,
                      const char *const *names);

/* The kinds of highlight that this recording's objectives allow, each as a key and a label. */
json_t *card_filters(const Replay *replay);
