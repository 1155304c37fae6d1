#include "cli/open.h"

#include "cli/message.h"

void print_warnings(GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        message_warning("%s", (const char *)warnings->pdata[i]);
    g_ptr_array_set_size(warnings, 0);
}

Replay *open_replay(const char *const *demos, MapNeed maps, GError **error)
{
    if (demos[1] && !shared.join) {
        fail(error, FAULT_USAGE, "name one demo, or add --join to read several as one match");
        return NULL;
    }
    ReplayOptions options = shared.replay;
    options.without_maps = maps == WITHOUT_MAPS;
    Replay *replay = replay_open(demos, &options, error);
    for (guint i = 0; replay && i < replay->warnings->len; i++)
        message_warning("%s", (const char *)replay->warnings->pdata[i]);
    return replay;
}

Spans *open_spans(const Match *match, const SpanOptions *options, GError **error)
{
    Spans *spans = spans_select(match, options, error);
    if (spans && spans->skipped)
        message_note("%s", spans->skipped);
    return spans;
}

MapArt *open_map_art(const Stage *stage, const Timeline *timeline)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    MapArt *art = map_art_new(stage, timeline, shared.map_mode, shared.smoothing, warnings);
    print_warnings(warnings);
    return art;
}
