/* The arithmetic of a match: two halves, then pairs of overtime halves for as long as it is tied. */
#pragma once

#include "analysis/match/terms.h"

/* A length is 0 until a half of that kind has ended, and until then such a half has no end and no winner. */
typedef struct {
    int16_t half_rounds, overtime_rounds;
} Format;

/* The half, from 0, of the round that follows this many won rounds. */
int format_half_after(Format format, int won);

/* Whether a half begins after this many won rounds. */
bool format_is_between_halves(Format format, int won);

/* Whether the match is over with this score, reached in the half of its last round. */
bool format_is_won(Format format, const int32_t score[2]);

/* Whether a match can reach this score without having been won. */
bool format_allows(Format format, const int32_t score[2]);
