#include "analysis/selection/selection.h"

#include "map/bsp.h"

#define CONFIRM_SECONDS 0.15
#define TIME_ROUNDING_SECONDS 1e-6
#define BACKWARD_JITTER_SECONDS 0.010
#define BOUNDARY_MARGIN_UNITS 16.0F
#define BOUNDARY_MARGIN_SHARE 0.25F /* of the height gap, where that is less */
#define SUPPORT_REACH_UNITS 40.0F   /* feet further above a support do not rest on it */
#define LADDER_REACH_UNITS (PLAYER_HALF_WIDTH + 8)

/* What lies under an observation. */
typedef struct {
    int layer;
    float z;
    bool has_support, supported; /* one lies below; the feet rest on it */
    const Transition *transition;
    bool airborne;
} Footing;

static bool holds_ladder(const Bsp *bsp, Vec3 feet)
{
    for (size_t i = 0; i < bsp->entity_count; i++)
        if (bsp->entities[i].model != NO_MODEL &&
            box_contains(box_grow(bsp->entities[i].box, LADDER_REACH_UNITS), feet) &&
            entity_is(&bsp->entities[i], "func_ladder"))
            return true;
    return false;
}

static Footing footing_of(const Stage *stage, Observation seen)
{
    Floor floor = {0};
    Footing footing = {.has_support = layers_floor_under(stage->layers, seen.feet, &floor)};
    footing.layer = footing.has_support ? floor.layer : layers_layer_at(stage->layers, seen.feet);
    footing.z = floor.z;
    footing.supported = footing.has_support && seen.feet.z - floor.z <= SUPPORT_REACH_UNITS;
    if (seen.source == SOURCE_CAMERA)
        return footing;

    const Transition *transition = layers_transition_at(stage->layers, seen.feet);
    /* The game does not count a ladder as ground, yet a climber is not in the air. */
    footing.airborne = !seen.on_ground && !(transition && holds_ladder(stage->map->bsp, seen.feet));
    if (transition && !footing.airborne) {
        footing.transition = transition;
        if (!footing.supported || footing.layer == transition->lower || footing.layer == transition->upper)
            footing.layer = seen.feet.z >= transition->height ? transition->upper : transition->lower;
    }
    return footing;
}

static float margin_for(float gap)
{
    return lesser(BOUNDARY_MARGIN_UNITS, gap * BOUNDARY_MARGIN_SHARE);
}

/* Whether he has left the active layer for the one that he is over now. */
static bool has_left(const Selection *selection, const Footing *footing, Vec3 feet)
{
    if (footing->layer == selection->layer)
        return false;
    if (footing->airborne) {
        /* Half way down, so that a leap across a hole is no fall. */
        const float gap = selection->stood_z - footing->z;
        return footing->has_support && footing->layer < selection->layer && gap > 0 &&
               feet.z <= selection->stood_z - gap / 2 - margin_for(gap);
    }
    const Transition *transition = footing->transition;
    if (transition && (selection->layer == transition->lower || selection->layer == transition->upper))
        return fabsf(feet.z - transition->height) >= margin_for(transition->gap);
    /* With nothing right under him he is on a ledge, a train or a friend's head, and still on his floor. */
    return footing->supported || transition;
}

static SelectionReason take(Selection *selection, int layer, SelectionReason reason)
{
    selection->layer = layer;
    selection->candidate = NO_LAYER;
    return reason;
}

static SelectionReason follow_player(Selection *selection, const Footing *footing, Observation seen)
{
    const bool lands = seen.on_ground && !selection->on_ground && footing->supported;
    if (lands && footing->layer != selection->layer)
        return take(selection, footing->layer, SELECTION_GROUNDED);
    if (!has_left(selection, footing, seen.feet))
        return take(selection, selection->layer,
                    footing->airborne ? SELECTION_AIRBORNE : SELECTION_UNCHANGED);
    if (selection->candidate != footing->layer) {
        selection->candidate = footing->layer;
        selection->candidate_since = seen.time;
    }
    if (seen.time - selection->candidate_since >= CONFIRM_SECONDS - TIME_ROUNDING_SECONDS)
        return take(selection, footing->layer, SELECTION_CONFIRMED);
    return footing->airborne ? SELECTION_AIRBORNE : SELECTION_PENDING;
}

/* Notes the observation, and says whether it fails to follow on from the last. */
static bool breaks_off(Selection *selection, Observation seen)
{
    const bool breaks = seen.cut || seen.source != selection->source ||
                        seen.time < selection->motion.time - BACKWARD_JITTER_SECONDS - TIME_ROUNDING_SECONDS;
    if (breaks)
        selection->motion = (Motion){0};
    selection->source = seen.source;
    return motion_teleports(&selection->motion, seen.time, seen.feet) || breaks;
}

static SelectionReason decide(Selection *selection, const Stage *stage, Observation seen)
{
    const bool first = selection->layer == NO_LAYER, broken = breaks_off(selection, seen);
    const Footing footing = footing_of(stage, seen);
    if (broken || !footing.airborne)
        selection->stood_z = seen.feet.z;
    if (seen.source == SOURCE_CAMERA && !footing.has_support)
        return take(selection, footing.layer, SELECTION_NEAREST);
    if (broken)
        return take(selection, footing.layer, first ? SELECTION_INITIAL : SELECTION_DISCONTINUITY);
    if (seen.source == SOURCE_CAMERA)
        return take(selection, footing.layer,
                    footing.layer == selection->layer ? SELECTION_UNCHANGED : SELECTION_CONFIRMED);
    return follow_player(selection, &footing, seen);
}

void selection_update(Selection *selection, const Stage *stage, Observation seen)
{
    if (!stage->layers) {
        selection->source = seen.source;
        selection->reason = take(selection, NO_LAYER, SELECTION_UNAVAILABLE);
    } else if (!vec3_is_finite(seen.feet) || !isfinite(seen.time)) {
        selection->reason = SELECTION_INVALID;
    } else {
        selection->reason = decide(selection, stage, seen);
        selection->on_ground = seen.on_ground;
    }
}

int selection_for_standing(const Stage *stage, Vec3 feet)
{
    Selection selection = SELECTION_START;
    selection_update(&selection, stage, (Observation){.source = 1, .feet = feet, .on_ground = true});
    return selection.layer;
}

const char *selection_reason_name(SelectionReason reason)
{
    static const char *const NAMES[SELECTION_REASON_COUNT] = {
        [SELECTION_UNAVAILABLE] = "unavailable",
        [SELECTION_INVALID] = "invalid",
        [SELECTION_INITIAL] = "initial",
        [SELECTION_UNCHANGED] = "unchanged",
        [SELECTION_PENDING] = "pending",
        [SELECTION_CONFIRMED] = "confirmed",
        [SELECTION_AIRBORNE] = "airborne",
        [SELECTION_GROUNDED] = "grounded",
        [SELECTION_DISCONTINUITY] = "discontinuity",
        [SELECTION_NEAREST] = "nearest",
    };
    return NAMES[reason];
}
