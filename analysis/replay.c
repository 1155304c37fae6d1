#include "analysis/replay.h"

#include "analysis/scene/scene.h"
#include "analysis/stage/fit.h"
#include "base/error.h"
#include "base/input.h"
#include "base/pool.h"
#include "base/remedy.h"
#include "demo/demo.h"
#include "map/lookups.h"
#include "map/overview.h"

/* Longer than a lost marker lingers, and than the camera takes to settle. */
#define RUN_UP_SECONDS 5.0

/* Each map takes memory, and no real recording has more. */
enum { MAX_MAPS = 64 };

/* What one stage is made from, and then that stage. */
typedef struct {
    char *name, *mod, *demo_file;
    uint32_t crc;
    const char *const *game_folders;
    const char *corrections_path;
    GPtrArray *lookups;
    unsigned refused;
    Stage *stage;
} StageLoad;

/* The first map is made while the demo is read. Later ones are rare, and wait for it. */
typedef struct {
    const ReplayOptions *options;
    StageLoad first;
    Task *task; /* that makes the first */
} StageLoader;

/* A file that the user chose is for the first map, and for any that it is named after. */
static const char *corrections_for(const ReplayOptions *options, const char *map, bool first)
{
    if (!options->corrections_path || first)
        return options->corrections_path;
    g_autofree char *chosen = g_path_get_basename(options->corrections_path);
    g_autofree char *own = g_strconcat(map, CORRECTIONS_ENDING, NULL);
    return g_ascii_strcasecmp(chosen, own) == 0 ? options->corrections_path : NULL;
}

/* The file around which the game is looked for. A pipe counts as lying in the current folder. */
static char *place_of(const char *demo_path)
{
    return input_is_pipe(demo_path) ? g_strdup(STANDARD_INPUT) : input_container(demo_path);
}

static StageLoad stage_load_for(const Part *part, const ReplayOptions *options, bool first)
{
    const char *near = options->maps_near ? options->maps_near[0] : part->demo_path;
    return (StageLoad){.name = g_strdup(part->map),
                       .mod = g_strdup(part->game),
                       .demo_file = near ? place_of(near) : NULL,
                       .crc = part->map_crc,
                       .game_folders = options->game_folders,
                       .lookups = options->lookups,
                       .corrections_path = corrections_for(options, part->map, first)};
}

static void stage_load_clear(StageLoad *load)
{
    stage_free(load->stage);
    g_free(load->name);
    g_free(load->mod);
    g_free(load->demo_file);
    *load = (StageLoad){0};
}

static void load_stage(void *data)
{
    StageLoad *load = data;
    g_autoptr(GameFolders) game = folders_new(load->game_folders, load->demo_file, load->mod);
    folders_note_lookups(game, load->lookups);
    const MapRequest request = {
        .name = load->name, .has_crc = true, .crc = load->crc, .refused = load->refused};
    stage_free(load->stage);
    load->stage = stage_new(game, &request, load->corrections_path);
    load->stage->found_near = g_intern_string(load->demo_file);
}

static void begin_first_map(const Part *part, void *context)
{
    StageLoader *loader = context;
    if (loader->first.name)
        return;
    loader->first = stage_load_for(part, loader->options, true);
    loader->task = task_start(load_stage, &loader->first);
}

/* Goes through the copies of other versions until one fits, or none is left. */
static void settle_version(StageLoad *load, const Timeline *timeline, int part)
{
    Map *map = load->stage->map;
    while (map->other_version && map->bsp && !fit_to_floors(map->bsp, timeline, part)) {
        load->refused++;
        load_stage(load);
        map = load->stage->map;
    }
    if (map->other_version && map->bsp) {
        map_warn(map,
                 "%s is another version of the map than the demo's. It is used, because the players stand on "
                 "its floors.",
                 map->path);
    } else if (map->other_version && map->overview && !fit_to_overview(map->overview, timeline, part)) {
        g_clear_pointer(&map->overview, overview_free);
        map->overview_failure = g_strdup("The map's overview picture does not show where the players walk.");
    }
}

static bool same_map(const char *name, uint32_t crc, const Part *part)
{
    return crc == part->map_crc && g_ascii_strcasecmp(name, part->map) == 0;
}

static Stage *make_nearest_stage(const Timeline *timeline, int index, StageLoader *loader)
{
    const Part *part = &timeline->parts[index];
    StageLoad later = {0};
    StageLoad *load = &loader->first;
    if (!load->stage || !same_map(load->name, load->crc, part)) {
        later = stage_load_for(part, loader->options, index == 0);
        load = &later;
        load_stage(load);
    }
    settle_version(load, timeline, index);
    Stage *stage = g_steal_pointer(&load->stage);
    stage_load_clear(&later);
    return stage;
}

static Stage *make_stage(const Timeline *timeline, int index, StageLoader *loader)
{
    Stage *best = make_nearest_stage(timeline, index, loader);
    ReplayOptions further = *loader->options;
    while (!best->map->bsp && further.maps_near && *++further.maps_near) {
        g_autoptr(Stage) other = make_nearest_stage(timeline, index, &(StageLoader){.options = &further});
        if (map_is_better(other->map, best->map)) {
            stage_free(best);
            best = g_steal_pointer(&other);
        }
    }
    return best;
}

/* The first part that was played on the same map as this one. */
static size_t first_part_like(const Timeline *timeline, size_t index)
{
    size_t first = 0;
    while (!same_map(timeline->parts[first].map, timeline->parts[first].map_crc, &timeline->parts[index]))
        first++;
    return first;
}

void warnings_copy(GPtrArray *to, const GPtrArray *warnings)
{
    for (guint i = 0; warnings && i < warnings->len; i++)
        g_ptr_array_add(to, g_strdup(warnings->pdata[i]));
}

void warnings_add_timeline(GPtrArray *to, const Timeline *timeline)
{
    warnings_copy(to, timeline->warnings);
    if (timeline->has_foreign_names)
        g_ptr_array_add(
            to,
            g_strdup("Some players' names are not in UTF-8. To show them correctly, " REMEDY_ENCODING "."));
}

static bool add_stages(Replay *replay, StageLoader *loader, GError **error)
{
    const Timeline *timeline = replay->timeline;
    replay->stages = g_new0(Stage *, timeline->part_count);
    for (size_t i = 0, maps = 0; i < timeline->part_count; i++) {
        const size_t first = first_part_like(timeline, i);
        if (first == i && ++maps > MAX_MAPS)
            return fail(
                error, FAULT_LIMIT,
                "The recording has more than %d maps, which is too many. Read its demos one at a time.",
                MAX_MAPS);
        replay->stages[i] = first == i ? make_stage(timeline, (int)i, loader) : replay->stages[first];
        if (first == i)
            warnings_copy(replay->warnings, replay->stages[i]->map->warnings);
        if (cancelled(error))
            return false;
    }
    return true;
}

static void warn_of_several_scores(Replay *replay)
{
    const Match *match = replay->match;
    double first_map = NAN;
    for (size_t i = 0; i < match->round_count; i++) {
        if (match->rounds[i].winner == NO_TEAM)
            continue;
        const double map = match_map_start(match, match->rounds[i].played.start);
        first_map = fmin(first_map, map);
        if (map > first_map) {
            g_ptr_array_add(replay->warnings,
                            g_strdup("Rounds were won on more than one map. The score starts again on each "
                                     "map, and the final score is that of the last one."));
            return;
        }
    }
}

Replay *replay_open(const char *const *demo_paths, const ReplayOptions *options, GError **error)
{
    if (!options->without_maps && !folders_check(options->game_folders, error))
        return NULL;
    StageLoader loader = {.options = options};
    const DemoOptions reading = {.name_encoding = options->name_encoding,
                                 .on_part = options->without_maps ? NULL : begin_first_map,
                                 .context = &loader,
                                 .digest = options->digest};
    g_autoptr(Replay) replay = g_new0(Replay, 1);
    replay->warnings = g_ptr_array_new_with_free_func(g_free);
    replay->economy_options = options->economy;
    replay->timeline = demo_read(demo_paths, &reading, error);
    MatchOptions judging = options->match;
    if (replay->timeline && options->before_judging)
        options->before_judging(&judging, options->context);
    if (replay->timeline && !match_options_check(&judging, replay->timeline, error))
        g_clear_pointer(&replay->timeline, timeline_free);
    if (replay->timeline) {
        warnings_add_timeline(replay->warnings, replay->timeline);
        replay->match = match_new(replay->timeline, &judging);
        warn_of_several_scores(replay);
    }
    if (loader.task)
        task_wait(loader.task);
    const bool whole = replay->timeline && (options->without_maps || add_stages(replay, &loader, error));
    stage_load_clear(&loader.first);
    return whole ? g_steal_pointer(&replay) : NULL;
}

void replay_free(Replay *replay)
{
    if (!replay)
        return;
    for (size_t i = 0; replay->stages && i < replay->timeline->part_count; i++)
        if (replay->stages[i] && first_part_like(replay->timeline, i) == i)
            stage_free(replay->stages[i]);
    g_free(replay->stages);
    replay_clear_estimates(replay);
    g_clear_pointer(&replay->match, match_free);
    g_clear_pointer(&replay->timeline, timeline_free);
    g_ptr_array_unref(replay->warnings);
    g_free(replay);
}

double replay_beginning_at(const Replay *replay, double time)
{
    const Round *round = match_round_at(replay->match, time);
    return round ? round->played.start
                 : replay->timeline->parts[timeline_part_at(replay->timeline, time)].span.from;
}

Span replay_window(const Replay *replay)
{
    const double end = replay->timeline->duration;
    if (!replay->is_live)
        return (Span){0, end};
    return (Span){fmax(stretch_start(replay_beginning_at(replay, end), end) - RUN_UP_SECONDS, 0), end};
}

Stage *replay_load_stage(const Timeline *timeline, int part, const ReplayOptions *options)
{
    return make_stage(timeline, part, &(StageLoader){.options = options});
}

const Stage *replay_stage_at(const Replay *replay, double time)
{
    return replay->stages ? replay->stages[timeline_part_at(replay->timeline, time)] : NULL;
}

char *replay_digest_game_files(const char *const *demo_paths, const char *const *game_folders,
                               const GPtrArray *lookups)
{
    g_autoptr(Digest) digest = digest_new();
    for (; *demo_paths; demo_paths++) {
        g_autofree char *near = place_of(*demo_paths);
        lookups_digest(lookups, game_folders, near, digest);
    }
    return digest_finish(digest);
}
