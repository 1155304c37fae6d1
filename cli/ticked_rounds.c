#include "cli/ticked_rounds.h"

#include "base/input.h"
#include "demo/identity.h"
#include "library/preferences.h"

char *ticked_rounds_of(const char *content)
{
    json_auto_t *preferences = preferences_read(NULL);
    return g_strdup(preferences_rounds(preferences, content));
}

Replay *ticked_replay_open(const char *const *demos, const ReplayOptions *options, GError **error)
{
    if (options->match.live || demos[1] || input_is_pipe(demos[0]))
        return replay_open(demos, options, error);
    json_auto_t *preferences = preferences_read(error);
    if (!preferences)
        return NULL;
    /* The digest costs a reading, which is spared those who have ticked nothing. */
    const bool has_ticked = json_object_size(json_object_get(preferences, PREFERRED_ROUNDS)) > 0;
    g_autofree char *content = has_ticked ? demo_digest(demos[0]) : NULL;
    const char *rounds = preferences_rounds(preferences, content);
    ReplayOptions ticked = *options;
    ticked.match.live = g_intern_string(rounds);
    Replay *replay = replay_open(demos, &ticked, error);
    if (replay && rounds)
        g_ptr_array_add(
            replay->warnings,
            g_strdup_printf("the played rounds %s count, as they were ticked in the app", rounds));
    return replay;
}
