#include "cli/open.h"

#include "cli/message.h"
#include "cli/origin.h"

void print_warnings(GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        message_warning("%s", (const char *)warnings->pdata[i]);
    g_ptr_array_set_size(warnings, 0);
}

static void print_doubts(const Match *match)
{
    for (char **doubt = match->doubts; *doubt; doubt++)
        message_warning("%s", *doubt);
    if (match->doubts[0])
        message_note("\"info --all\" lists the played rounds, and --live says which of them count.");
}

Replay *open_replay(const Settings *settings, const char *const *demos, MapNeed maps, GError **error)
{
    if (demos[1] && !settings->join) {
        fail(error, FAULT_USAGE, "name one demo, or add --join to read several as one match");
        return NULL;
    }
    ReplayOptions options = settings->replay;
    options.without_maps = maps == WITHOUT_MAPS;
    Replay *replay = origin_open_replay(demos, options, error);
    for (guint i = 0; replay && i < replay->warnings->len; i++)
        message_warning("%s", (const char *)replay->warnings->pdata[i]);
    if (replay)
        print_doubts(replay->match);
    return replay;
}

Stage *open_stage(const Settings *settings, const char *map, bool needs_bsp, GError **error)
{
    g_autoptr(Stage) stage =
        stage_open(map, settings->replay.game_folders, settings->replay.corrections_path, error);
    if (!stage || (needs_bsp && !stage->map->bsp && !fail(error, FAULT_INPUT, "%s", stage->map->failure)))
        return NULL;
    print_warnings(stage->map->warnings);
    return g_steal_pointer(&stage);
}

Spans *open_spans(const Match *match, const SpanOptions *options, GError **error)
{
    Spans *spans = spans_select(match, options, error);
    if (spans && spans->skipped)
        message_note("%s", spans->skipped);
    return spans;
}

MapArt *open_map_art(const Settings *settings, const Stage *stage, const Timeline *timeline)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    MapArt *art = map_art_new(stage, timeline, settings->map_mode, settings->smoothing, warnings);
    print_warnings(warnings);
    return art;
}
