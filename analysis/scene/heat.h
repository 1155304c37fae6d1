/* The spots that a heatmap counts, added up over demos of one map. */
#pragma once

#include "analysis/stage.h"
#include "demo/terms.h"

typedef struct Match Match;
typedef struct Spans Spans;

typedef enum {
    HEAT_POSITIONS, /* of the living, while a round is undecided and out of freeze time */
    HEAT_KILLS,     /* where the killer stood */
    HEAT_DEATHS,
    HEAT_GRENADES, /* where they went off; the next three are one kind each */
    HEAT_SMOKES,
    HEAT_FLASHES,
    HEAT_HE,
} HeatSubject;

/* Zeroed, it takes everybody's positions. */
typedef struct {
    HeatSubject subject;
    const char *team, *player; /* as typed; NULL for all */
    Side side;                 /* SIDE_NONE for both */
    double first_seconds;      /* of each round's play; 0 for all of it */
    bool after_plant;
} HeatFilter;

typedef struct {
    Vec2 spot;
    int layer;
} HeatPoint;

#define HEAT_SAMPLE_SECONDS 0.2 /* what one point of HEAT_POSITIONS stands for */

typedef struct {
    HeatFilter filter;
    const Stage *stage;
    GArray *points;         /* of HeatPoint */
    char *team, *player;    /* the filter's, spelled as in the first demo; NULL for all */
    size_t demos, rounds;   /* that were added */
    size_t unknown;         /* events left out because the demo does not hold their position */
    bool from_players_view; /* a POV demo was added, which holds only what its recorder was sent */
} Heat;

/* Borrows the stage and the filter's text. */
Heat *heat_new(const Stage *stage, HeatFilter filter);
void heat_free(Heat *heat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heat, heat_free)

/* Adds the selected spans of the match's parts on this map. Fails if it lacks the filter's team or player. */
bool heat_add(Heat *heat, const Match *match, const Spans *spans, GError **error);
