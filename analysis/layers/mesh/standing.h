/* How a polygon stands to the tiles around it, judged at samples all over it. */
#pragma once

#include "analysis/layers/ground/grid.h"
#include "analysis/layers/mesh/mesh.h"

typedef enum {
    STANDING_TRODDEN,  /* players stand on it */
    STANDING_BENEATH,  /* players pass over it, on a clip brush, a grate or a crate */
    STANDING_FLUSH,    /* it carries a floor on, to where a player no longer fits */
    STANDING_BESIDE,   /* it rises next to a floor */
    STANDING_OVERHEAD, /* it hides a floor */
    STANDING_APART,
    STANDING_COUNT,
} StandingKind;

enum { BALLOT_SIZE = 4 };

/* Counts votes for the first few choices that come up. */
typedef struct {
    int choices[BALLOT_SIZE], votes[BALLOT_SIZE];
} Ballot;

typedef struct {
    int samples[STANDING_COUNT], sample_count;
    Ballot trodden_layers, near_layers, transitions;
    int boosted;  /* of the trodden samples: those over a floor that take a boost */
    int covered;  /* those under a floor of their own layer */
    int bridging; /* those over one */

} Standing;

void ballot_cast(Ballot *ballot, int choice, int votes);

/* The place of the choice with most votes. */
int ballot_leader(const Ballot *ballot);

Standing standing_of(const Grid *grid, const Polygon *polygon, const Surface *surface);
