/* The rounds that the user has ticked in the app stand for --live in every command. */
#pragma once

#include "analysis/replay.h"

/* As MatchOptions.live and newly allocated; NULL if none are ticked in the demo of this content. */
char *ticked_rounds_of(const char *content);

/* replay_open, with the ticked rounds of a single demo unless the options name others. */
Replay *ticked_replay_open(const char *const *demos, const ReplayOptions *options, GError **error);
