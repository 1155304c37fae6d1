/* A route: observations with the layer and reason that each should give. */
#pragma once

#include "analysis/selection/selection.h"
#include "base/sheet.h"

#define ROUTE_COLUMNS "time,source,x,y,z,on_ground,layer,reason,cut"

/* A route's file holds this many. */
enum { ROUTE_TIME_DECIMALS = 4, ROUTE_POSITION_DECIMALS = 3 };

typedef struct {
    Observation seen;
    bool has_layer, has_reason;
    int layer;
    SelectionReason reason;
    int line; /* in its file */
} RouteStep;

/* Arrays of RouteStep. A route without steps is an error, since it could never fail. */
GArray *route_parse(const char *path, GBytes *bytes, GError **error);
GArray *route_load(const char *path, GError **error);

/* As its file would hold it, so that replaying a recorded route decides exactly as recording it did. */
Observation observation_rounded(Observation seen);

bool route_expects_anything(const GArray *route);

/* Puts today's layer and reason into every step. Returns how many steps expected something else, and
 * describes the first of them in `first_difference`, which the caller frees. */
size_t route_replay(GArray *route, const Stage *stage, char **first_difference);

/* The feet (of Vec3) in a file with the columns x, y and z. */
GArray *probes_load(const char *path, GError **error);
