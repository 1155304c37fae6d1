/* Which layer the radar shows while it follows one source. Looks only backwards in time. */
#pragma once

#include "analysis/stage.h"
#include "demo/motion.h"

enum { SOURCE_NONE = -1, SOURCE_CAMERA = 0 };

typedef struct {
    double time; /* seconds from the start of the recording */
    int source;  /* an entity number, or SOURCE_CAMERA */
    Vec3 feet;
    bool on_ground;
    bool cut; /* known not to follow on from the last one, as after a respawn */
} Observation;

typedef enum {
    SELECTION_UNAVAILABLE,
    SELECTION_INVALID,
    SELECTION_INITIAL,
    SELECTION_UNCHANGED,
    SELECTION_PENDING,
    SELECTION_CONFIRMED,
    SELECTION_AIRBORNE,
    SELECTION_GROUNDED,
    SELECTION_DISCONTINUITY,
    SELECTION_NEAREST,
    SELECTION_REASON_COUNT,
} SelectionReason;

typedef struct {
    int layer, candidate; /* or NO_LAYER */
    double candidate_since;
    SelectionReason reason;
    int source;
    bool on_ground;
    float stood_z; /* of his feet, when they last held on to anything */
    Motion motion;
} Selection;

#define SELECTION_START ((Selection){.layer = NO_LAYER, .candidate = NO_LAYER, .source = SOURCE_NONE})

/* Advances by one observation; `reason` then says why the active layer changed or stayed. */
void selection_update(Selection *selection, const Stage *stage, Observation seen);

/* The layer that is selected at once for someone who stands here. */
int selection_for_standing(const Stage *stage, Vec3 feet);

const char *selection_reason_name(SelectionReason reason);
