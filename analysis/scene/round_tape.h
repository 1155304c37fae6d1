/* What an overlay shows of one round, kept small, so that its demo can be let go. */
#pragma once

#include "analysis/scene/scene_source.h"

typedef struct RoundTape RoundTape;

enum { NO_MEMBER = -1 };

/* Records the side's grenades, and those people for whom `member_of` (by PersonId) has a number. */
RoundTape *round_tape_new(const SceneSource *source, Span span, Side side, const int *member_of);
void round_tape_free(RoundTape *tape);

/* Sets the scene's time, players and effects, and nothing else. A player's `person` is his member number.
 * False once the tape has ended. */
bool round_tape_play(const RoundTape *tape, const Stage *stage, double elapsed, Scene *scene);

/* As scene_trail, for the scene's player at that index. */
void round_tape_trail(const RoundTape *tape, size_t player, double elapsed, double seconds, Trail *trail);
