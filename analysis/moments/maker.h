/* Makes the moments of a match. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/moments/moment.h"
#include "analysis/replay.h"

typedef struct MomentMaker MomentMaker;

/* Borrows both. `stage` stands in for its map in a replay without maps, and may be NULL. */
MomentMaker *moment_maker_new(const Replay *replay, const Stage *stage);
void moment_maker_free(MomentMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MomentMaker, moment_maker_free)

/* Those of one kind within the spans. The list lasts until the maker's next call. */
MomentList moments_list(MomentMaker *maker, const Spans *spans, MomentKind kind);

/* False if the event is no moment of that kind. */
bool moment_of_event(MomentMaker *maker, const Event *event, MomentKind kind, Moment *moment);

/* That somebody is alive at that time; a MOMENT_ROUND. Without `in_full` it lacks what takes long to work
 * out: the places, the site, the buy and the numbers alive. */
Moment moment_of_presence(MomentMaker *maker, PersonId person, double time, bool in_full);

/* The texts (of char *) of all that it has made so far. */
const GPtrArray *moment_maker_texts(const MomentMaker *maker);
