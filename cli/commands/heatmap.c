#include "render/poster/heatmap.h"
#include "base/input.h"
#include "base/remedy.h"
#include "cli/filter_options.h"
#include "cli/message.h"
#include "cli/open.h"
#include "cli/recordings.h"
#include "cli/ticked_rounds.h"
#include "render/png.h"

#define SUBJECT_CHOICES "positions|kills|deaths|grenades|smokes|flashes|he"

/* Without --size, the picture is cut down from this height to what its panels need. */
enum { MOST_HEIGHT_PIXELS = 1440 };

static const Option ENTRIES[] = {
    {"show", SUBJECT_CHOICES,
     "Show where players spend their time (the default), where they stand when they kill, where they die, or "
     "where their grenades go off.",
     TEXT_IN(heat_subject)},
    {0},
};
static const OptionGroup heatmap_options = {.title = "What the heatmap shows", .options = ENTRIES};

typedef struct {
    HeatSubject subject;
    MomentFilter filter;
    Recordings recordings;
    Replay *first; /* the first demo on the map; its stage is the one that is drawn */
    Heat *heat;
} HeatmapJob;

static void heatmap_clear(HeatmapJob *heatmap)
{
    recordings_clear(&heatmap->recordings);
    heat_free(heatmap->heat);
    replay_free(heatmap->first);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HeatmapJob, heatmap_clear)

static HeatSubject subject_of(MomentKind kind)
{
    HeatSubject subject = HEAT_GRENADES;
    while (subject > HEAT_POSITIONS && heat_subject_kind(subject) != kind)
        subject--;
    return subject;
}

/* --show and --event each imply the other. */
static bool read_filter(const Settings *settings, HeatmapJob *heatmap, GError **error)
{
    int shown = HEAT_POSITIONS;
    if (!option_choice("--show", settings->heat_subject, SUBJECT_CHOICES, &shown, error) ||
        !filter_options_read(settings, heat_subject_kind((HeatSubject)shown), &heatmap->filter, error))
        return false;
    heatmap->subject = settings->heat_subject ? (HeatSubject)shown : subject_of(heatmap->filter.kind);
    const bool kind_fits =
        heatmap->subject == HEAT_POSITIONS || heat_subject_kind(heatmap->subject) == heatmap->filter.kind;
    return (kind_fits && !(heatmap->subject > HEAT_GRENADES && heatmap->filter.weapon)) ||
           fail(error, FAULT_USAGE, "--show %s does not fit your --event or --weapon. Leave one of them out.",
                settings->heat_subject);
}

/* -1 if the timeline has no part on it. */
static int part_on(const Timeline *timeline, const char *map)
{
    for (size_t i = 0; i < timeline->part_count; i++)
        if (g_ascii_strcasecmp(timeline->parts[i].map, map) == 0)
            return (int)i;
    return -1;
}

static void warn_of_other_maps(const Settings *settings, const Timeline *timeline, const char *map)
{
    for (size_t i = 0; !settings->filter.map && i < timeline->part_count; i++)
        if (g_ascii_strcasecmp(timeline->parts[i].map, map) != 0)
            message_warning(
                "The part of the demo on %s is left out. To draw that map instead, name it with --map.",
                timeline->parts[i].map);
}

static bool add_match(const Settings *settings, HeatmapJob *heatmap, const Replay *replay, GError **error)
{
    GError *cause = NULL;
    FilterSubjects subjects;
    g_autoptr(Spans) spans = open_spans(replay->match, &settings->spans, &cause);
    if (!spans ||
        !recordings_find_subjects(&heatmap->recordings, &heatmap->filter, replay->match, &subjects, &cause))
        return recordings_leave_out(&heatmap->recordings, cause, error);
    heat_add(heatmap->heat, replay, spans, subjects);
    return true;
}

/* Only the first demo on the map needs that map loaded. With --map, a demo is read without maps first, to see
 * whether it is that one. This is skipped for a pipe, which cannot be read twice, and for joined demos. */
static Replay *open_next(const Settings *settings, HeatmapJob *heatmap, const char *const *demos,
                         GError **error)
{
    if (!heatmap->first && settings->filter.map && !demos[1] && !input_is_pipe(demos[0])) {
        ReplayOptions options = settings->replay;
        options.without_maps = true;
        g_autoptr(Replay) bare = ticked_replay_open(demos, &options, error);
        if (!bare || part_on(bare->timeline, settings->filter.map) < 0)
            return g_steal_pointer(&bare);
    }
    if (heatmap->first)
        return open_replay(settings, demos, WITHOUT_MAPS, error);
    Settings among_others = *settings;
    among_others.replay.maps_near = recordings_maps_near(&heatmap->recordings, NULL);
    return open_replay(&among_others, demos, WITH_MAPS, error);
}

static bool add_demo(const Settings *settings, HeatmapJob *heatmap, const char *const *demos, GError **error)
{
    GError *cause = NULL;
    g_autoptr(Replay) owned = open_next(settings, heatmap, demos, &cause);
    if (!owned)
        return recordings_skip_unreadable(&heatmap->recordings, cause, error);
    const Replay *replay = owned;
    const Timeline *timeline = replay->timeline;
    const char *map = heatmap->heat          ? heatmap->heat->stage->map->name
                      : settings->filter.map ? settings->filter.map
                                             : timeline->parts[0].map;
    const int part = part_on(timeline, map);
    if (part < 0)
        return settings->filter.map ||
               fail(
                   error, FAULT_INPUT,
                   "%s is played on %s, and the first demo on %s. A heatmap shows one map, so " REMEDY_ONE_MAP
                   ".",
                   demos[0], timeline->parts[0].map, map);
    warn_of_other_maps(settings, timeline, map);
    if (!heatmap->first) {
        heatmap->heat = heat_new(replay->stages[part], heatmap->subject, &heatmap->filter);
        heatmap->first = g_steal_pointer(&owned);
    }
    const Timeline *drawn = heatmap->first->timeline;
    if (timeline->parts[part].map_crc != drawn->parts[part_on(drawn, map)].map_crc)
        message_warning("This demo is played on another version of %s than the first demo, so some positions "
                        "may not fit the picture.",
                        map);
    return add_match(settings, heatmap, replay, error);
}

static bool add_demos(const Settings *settings, HeatmapJob *heatmap, GError **error)
{
    bool added = recordings_keep_named(settings, &heatmap->filter, &heatmap->recordings, error);
    for (guint i = 0; added && recordings_begin(&heatmap->recordings, i); i++)
        added = add_demo(settings, heatmap, heatmap->recordings.list->pdata[i], error);
    message_set_subject(NULL);
    if (added && !heatmap->heat && settings->filter.map)
        return fail(error, FAULT_INPUT, NO_DEMO_ON_MAP, settings->filter.map);
    return added && ((heatmap->heat && heatmap->heat->demos > 0) ||
                     fail(error, FAULT_INPUT,
                          "Every demo was left out, so there is nothing to draw. Check the names and rounds "
                          "that you gave."));
}

/* For the picture's heading; NULL if there are none. */
static char *describe_conditions(const Settings *settings, const HeatmapJob *heatmap)
{
    const MomentKind kind = heatmap->filter.kind;
    const bool is_around = heatmap->subject == HEAT_POSITIONS && kind != MOMENT_ROUND;
    const char *typed = settings->spans.rounds;
    g_autofree char *rounds = typed ? g_strconcat(FILTER_DIVIDER "rounds: ", typed, NULL) : g_strdup("");
    g_autofree char *filters = filter_describe(&heatmap->filter);
    g_autofree char *all = g_strconcat(rounds, is_around ? FILTER_DIVIDER "during each " : "",
                                       is_around ? moment_kind_name(kind) : "", filters, NULL);
    return *all ? g_strdup(all + strlen(FILTER_DIVIDER)) : NULL;
}

static bool save_picture(const Settings *settings, const HeatmapJob *heatmap, const char *path,
                         GError **error)
{
    const Heat *heat = heatmap->heat;
    if (heat->unknown)
        message_warning("The demos do not record where some of these moments happened, so %zu of them could "
                        "not be drawn.",
                        heat->unknown);
    if (heat->points->len == 0)
        message_warning("Nothing passes these filters, so the map is empty. Try fewer filters.");
    MapArt *art = open_map_art(settings, heat->stage, heatmap->first->timeline);
    g_autofree char *conditions = describe_conditions(settings, heatmap);
    cairo_surface_t *image =
        heatmap_draw(heat, art, conditions, settings->width,
                     settings->has_size ? settings->height : MOST_HEIGHT_PIXELS, !settings->has_size);
    const bool saved = image_save_png(image, path, settings->force, error);
    cairo_surface_destroy(image);
    map_art_free(art);
    return saved && recordings_finish(settings, &heatmap->recordings, path, error);
}

static bool run_heatmap(const Settings *settings, GError **error)
{
    g_auto(HeatmapJob) heatmap = {0};
    if (!read_filter(settings, &heatmap, error) || !recordings_find(settings, &heatmap.recordings, error))
        return false;
    g_autofree char *path = recordings_prepare_output(settings, &heatmap.recordings, ".heatmap.png", error);
    return path && add_demos(settings, &heatmap, error) && save_picture(settings, &heatmap, path, error);
}

const Command heatmap_command = {
    .name = "heatmap",
    .arguments = "DEMO... [-o FILE.png]",
    .summary = "Draw where players go, kill, die or throw grenades.",
    .details = "The heatmap is a PNG picture of the map and its floors. It is brightest where something "
               "happens most often. Several demos are added up into one picture. If they are on different "
               "maps, choose one with --map.",
    .terms = {DEMO_TERM},
    .examples = "# See where the players spend their time.\n"
                "demradar heatmap match.dem -o positions.png\n"
                "# See where a team goes in the first 30 seconds of its Terrorist rounds.\n"
                "demradar heatmap demos --map de_depot --team NORTH --side t --first 30\n"
                "# See where the Counter-Terrorists die after the plant.\n"
                "demradar heatmap match.dem --show deaths --side ct --after-plant -o died.png\n",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .groups = {&heatmap_options, &filter_options, &selection_options, &map_options, &game_options,
               &demo_options, &output_options},
    .run = run_heatmap,
};
