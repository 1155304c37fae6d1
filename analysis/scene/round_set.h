/* The rounds that one team played on one side, gathered from any number of recordings of a map. */
#pragma once

#include "analysis/scene/scene_source.h"

typedef struct Spans Spans;

enum { NO_MEMBER = -1 };

typedef struct {
    const SceneSource *source;
    int number;     /* of the round */
    Span span;      /* from the end of freeze time until the round is decided */
    int *member_of; /* by PersonId: an index into RoundSet.names, or NO_MEMBER */
} SetRound;

typedef struct {
    Side side;
    const char *team; /* its name; NULL for whoever plays that side */
    const char *map;  /* the only one to take rounds from; NULL if all must be on one */
    const Stage *stage;
    GArray *list;        /* of SetRound */
    GPtrArray *names;    /* of the members, who are the same people in every recording */
    GPtrArray *identity; /* by member: his Steam ID or else his name */
} RoundSet;

RoundSet *round_set_new(Side side, const char *map);
void round_set_free(RoundSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoundSet, round_set_free)

/* Adds the selected rounds in which `team` (or NO_TEAM for any) plays the side. Borrows the source. Fails on
 * a round of another map than the earlier ones. */
bool round_set_add(RoundSet *set, const SceneSource *source, const Spans *selection, int team,
                   GError **error);

const SetRound *round_set_get(const RoundSet *set, guint index);
