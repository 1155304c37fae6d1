/* For a command that adds many demos up into one result. */
#pragma once

#include "analysis/moments/filter.h"
#include "analysis/stage.h"
#include "cli/demo_search.h"
#include "cli/settings.h"

typedef struct {
    GPtrArray *list; /* of GStrv: one demo each, or with --join all in one */
    guint unread;
    GArray *subjects; /* of FilterSubjects, as the list; NULL unless the library has looked the names up */
    GPtrArray *maps_near; /* see recordings_maps_near */
    guint current;        /* the one that was begun last */
} Recordings;

/* Those in the files, archives and folders that are the arguments. A copy of a demo does not count again. */
bool recordings_find(const Settings *settings, Recordings *recordings, GError **error);

void recordings_clear(Recordings *recordings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recordings, recordings_clear)

/* Among several, a name in the filter must mean the same player or team in all of them. So the library looks
 * it up, as it does for a search, and only the recordings that have those people are kept. If one comes
 * from a pipe, all are kept, and the name is looked up in each by itself. */
bool recordings_keep_named(const Settings *settings, const MomentFilter *filter, Recordings *recordings,
                           GError **error);

/* Whom the filter names in the current recording, which has this match. */
bool recordings_find_subjects(const Recordings *recordings, const MomentFilter *filter, const Match *match,
                              FilterSubjects *subjects, GError **error);

/* Begins the work on one, or returns false past the last. Among several, it shows progress and makes that one
 * the subject of messages. */
bool recordings_begin(Recordings *recordings, guint index);

/* ReplayOptions.maps_near for the current one, so that all are put on one map, whichever folder has it.
 * `drawn` is NULL until that map is chosen. It lasts until the next call. */
const char *const *recordings_maps_near(Recordings *recordings, const Stage *drawn);

/* Takes the reason why one could not be opened. True if the work goes on without it, to fail at the end. */
bool recordings_skip_unreadable(Recordings *recordings, GError *cause, GError **error);

/* Takes the reason why one has nothing to add, such as a missing team. Among several that is only a warning,
 * and the work goes on. */
bool recordings_leave_out(const Recordings *recordings, GError *cause, GError **error);

/* -o if it names a file; else the first demo's name with `ending`, in the folder -o or the current one.
 * NULL if it cannot be written. */
char *recordings_prepare_output(const Settings *settings, const Recordings *recordings, const char *ending,
                                GError **error);

/* Says where the result went. Fails if it lacks something that could not be read. */
bool recordings_finish(const Settings *settings, const Recordings *recordings, const char *output,
                       GError **error);
