#include "cli/radar.h"

#include "analysis/scene/match_figures.h"
#include "base/pool.h"
#include "cli/logos.h"
#include "cli/message.h"
#include "cli/picture.h"
#include "render/poster/match_card_poster.h"

#define SMALL_SCREEN_MARKER_SIZE 1.2
/* The camera and the names look ahead by less than this, so a still needs none of their later moves. */
#define STILL_LOOK_AHEAD_SECONDS 10.0

static ViewKind view_for(const Settings *settings, DemoKind kind)
{
    if (settings->picture.view != VIEW_UNSET)
        return (ViewKind)settings->picture.view;
    if (settings->picture.layout == LAYOUT_VERTICAL)
        return VIEW_ACTION;
    return kind == DEMO_HLTV && !settings->follow ? VIEW_FLOORS : VIEW_FULL;
}

static void warn_of_unused(const char *option, const char *views, const char *choice, bool has_views)
{
    if (has_views)
        message_warning("%s changes only the %s. Add %s.", option, views, choice);
    else
        message_warning("%s changes nothing in an overlay or on a card. Leave it out.", option);
}

void picture_warn_of_unused_options(const Settings *settings)
{
    const PictureSettings *picture = &settings->picture;
    const bool has_views = !settings->video.overlay && picture->card == CARD_UNSET;
    /* The kind of demo decides only between views that use none of these. */
    const ViewKind view = has_views ? view_for(settings, DEMO_HLTV) : VIEW_FLOORS;
    if (picture->rotate && view != VIEW_FOLLOW)
        warn_of_unused("--rotate", "follow view", "--view follow", has_views);
    if (picture->square && view != VIEW_FOLLOW)
        warn_of_unused("--square", "follow view", "--view follow", has_views);
    if (picture->zoom != 1 && view != VIEW_FOLLOW && view != VIEW_ACTION)
        warn_of_unused("--zoom", "follow and action views", "--view follow or --view action", has_views);
}

bool picture_options_check(const Settings *settings, Digest *digest, GError **error)
{
    const bool clips_choose_view = settings->clips_path || settings->highlight_seconds > 0;
    if (!clips_choose_view)
        picture_warn_of_unused_options(settings);
    if (settings->picture.event && !g_utf8_validate(settings->picture.event, -1, NULL))
        return fail(error, FAULT_USAGE,
                    "--event-name has characters that cannot be read. Write it in UTF-8.");
    g_autoptr(GPtrArray) logos = logos_read(&settings->picture, DEFAULT_THEME.panel, digest, error);
    return logos != NULL;
}

static bool check_alias(const char *alias, GError **error)
{
    const char *divide = alias + alias_name_length(alias);
    return (divide[0] && divide[1] && g_utf8_validate(alias, -1, NULL)) ||
           fail(error, FAULT_USAGE,
                "--alias needs a player and the name to show, such as Juno=Captain, but it got \"%s\".",
                alias);
}

static bool read_settings(Radar *radar, GError **error)
{
    const PictureSettings *picture = &radar->settings->picture;
    for (const char *const *alias = picture->aliases; alias && *alias; alias++)
        if (!check_alias(*alias, error))
            return false;
    if (picture->colours && !theme_apply(&radar->look.theme, picture->colours, error))
        return false;
    radar->logos = logos_read(picture, radar->look.theme.panel, NULL, error);
    if (!radar->logos)
        return false;
    if (picture->event_logo)
        radar->look.event_logo = g_ptr_array_steal_index(radar->logos, radar->logos->len - 1);
    return true;
}

/* What the layout chooses, unless an option does. */
static void follow_layout(Look *look, const PictureSettings *picture)
{
    const bool is_corner = picture->layout == LAYOUT_CORNER;
    look->layout = picture->layout;
    look->hud = picture->hud != HUD_UNSET ? (HudLevel)picture->hud : is_corner ? HUD_NONE : HUD_FULL;
    look->hides_names = picture->names != NAMES_UNSET ? picture->names : is_corner;
    look->orientation = picture->orientation != ORIENTATION_UNSET ? (Orientation)picture->orientation
                        : is_corner                               ? UP_NORTH
                                                                  : UP_AUTO;
    look->marker_size = picture->marker_size > 0 || picture->layout == LAYOUT_FULL ? picture->marker_size
                                                                                   : SMALL_SCREEN_MARKER_SIZE;
}

Radar *radar_new(const Settings *settings, GError **error)
{
    g_autoptr(Radar) radar = g_new0(Radar, 1);
    radar->settings = settings;
    radar->look = (Look){.width = settings->width,
                         .height = settings->height,
                         .event = settings->picture.event,
                         .plate = settings->picture.plate,
                         .map_mode = settings->map_mode,
                         .smoothing = settings->smoothing,
                         .transparent = settings->picture.transparent,
                         .turns_with_view = settings->picture.rotate,
                         .square = settings->picture.square,
                         .zoom = settings->picture.zoom,
                         .trail_seconds = settings->picture.trail_seconds,
                         .theme = DEFAULT_THEME};
    follow_layout(&radar->look, &settings->picture);
    return read_settings(radar, error) ? g_steal_pointer(&radar) : NULL;
}

static void choose_view(Radar *radar, DemoKind kind)
{
    const ViewKind view = radar->look.view = view_for(radar->settings, kind);
    radar->look.marks_followed =
        radar->settings->follow || kind == DEMO_POV || view == VIEW_FULL || view == VIEW_FOLLOW;
}

/* For looking up the players and teams that the user named. */
typedef struct {
    const Replay *replay;
    GPtrArray *warnings;
    GError **error;
} NameSearch;

enum { NOT_FOUND = -1 };
typedef bool (*NameFinder)(const Match *match, const char *typed, int *found, GError **error);

static bool find_named(const NameSearch *search, NameFinder find, const char *setting, size_t length,
                       int *found)
{
    g_autofree char *name = g_strndup(setting, length);
    if (find(search->replay->match, name, found, search->replay->is_live ? NULL : search->error))
        return true;
    *found = NOT_FOUND;
    g_ptr_array_add(search->warnings,
                    g_strdup_printf("No single player or team is called \"%s\" yet.", name));
    return search->replay->is_live;
}

static bool find_logo_teams(Radar *radar, const NameSearch *search)
{
    radar->look.logos[0] = radar->look.logos[1] = NULL;
    for (guint i = 0; i < radar->logos->len; i++) {
        const char *setting = radar->settings->picture.logos[i];
        int team = NOT_FOUND;
        if (!find_named(search, match_find_team, setting, strcspn(setting, "="), &team))
            return false;
        if (team != NOT_FOUND)
            radar->look.logos[team] = radar->logos->pdata[i];
    }
    return true;
}

/* Fills `aliases`, by player, with the names to show. */
static bool find_aliases(const Settings *settings, const NameSearch *search, const char **aliases)
{
    for (const char *const *alias = settings->picture.aliases; alias && *alias; alias++) {
        const size_t length = alias_name_length(*alias);
        int player = NOT_FOUND;
        if (!find_named(search, match_find_player, *alias, length, &player))
            return false;
        if (player != NOT_FOUND)
            aliases[player] = *alias + length + 1;
    }
    return true;
}

SceneSource *radar_open_scenes(Radar *radar, const Replay *replay, const SceneSource *earlier,
                               GPtrArray *warnings, GError **error)
{
    const Settings *settings = radar->settings;
    const NameSearch search = {replay, warnings, error};
    choose_view(radar, replay->timeline->kind);
    g_autofree const char **aliases = g_new0(const char *, replay->match->player_count + 1);
    /* The action view has no player of its own, so it shows the floor that a director would. */
    SceneOptions options = {.follow = !settings->follow && radar->look.view == VIEW_ACTION ? "auto"
                                                                                           : settings->follow,
                            .aliases = aliases,
                            .earlier = earlier};
    if (!find_logo_teams(radar, &search) || !find_aliases(settings, &search, aliases) ||
        !perspective_parse(replay->match, settings->perspective, &options.perspective, error))
        return NULL;
    return scene_source_new(replay, &options, warnings, error);
}

bool radar_show(Radar *radar, const Replay *replay, const SceneSource *earlier, GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    radar->scenes = radar_open_scenes(radar, replay, earlier, warnings, error);
    if (radar->scenes)
        print_warnings(warnings);
    return radar->scenes != NULL;
}

Radar *radar_open(const Settings *settings, const char *const *demos, GError **error)
{
    g_autoptr(Radar) radar = radar_new(settings, error);
    if (!radar || !(radar->replay = open_replay(settings, demos, WITH_MAPS, error)))
        return NULL;
    return radar_show(radar, radar->replay, NULL, error) ? g_steal_pointer(&radar) : NULL;
}

void radar_free(Radar *radar)
{
    if (!radar)
        return;
    g_clear_pointer(&radar->logos, g_ptr_array_unref);
    cairo_surface_destroy(radar->look.event_logo);
    scene_source_free(radar->scenes);
    g_clear_pointer(&radar->replay, replay_free);
    g_free(radar);
}

static FrameRenderer *renderer_of(const SceneSource *scenes, const Look *look)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    FrameRenderer *renderer = frame_renderer_new(scenes, look, warnings);
    print_warnings(warnings);
    return renderer;
}

FrameRenderer *radar_renderer_new(const Radar *radar)
{
    return renderer_of(radar->scenes, &radar->look);
}

static cairo_surface_t *draw_card(const Radar *radar, double time, GError **error)
{
    const CardMoment which = (CardMoment)radar->settings->picture.card;
    return scene_source_card_time(radar->scenes, which, time, &time, error)
               ? match_card_poster(radar->scenes, &radar->look, time)
               : NULL;
}

/* The players' cards show their equipment. */
static void estimate_equipment(void *data)
{
    const Radar *radar = data;
    if (radar->look.hud == HUD_FULL)
        replay_economy(scene_source_replay(radar->scenes));
}

static cairo_surface_t *draw_moment(const Radar *radar, double time)
{
    const Replay *replay = scene_source_replay(radar->scenes);
    Task *equipment = task_start(estimate_equipment, (void *)radar);
    replay_combat(replay);
    const Span needed = {0, fmin(time + STILL_LOOK_AHEAD_SECONDS, replay->timeline->duration)};
    g_autoptr(SceneSource) scenes = scene_source_narrow(radar->scenes, needed, NULL);
    g_autoptr(FrameRenderer) renderer = renderer_of(scenes, &radar->look);
    task_wait(equipment);
    return frame_renderer_still(renderer, time);
}

cairo_surface_t *radar_draw_still(const Radar *radar, GError **error)
{
    const Settings *settings = radar->settings;
    double time = INFINITY;
    if (settings->at && !moment_parse(scene_source_replay(radar->scenes)->match, settings->at, &time, error))
        return NULL;
    return settings->picture.card == CARD_UNSET ? draw_moment(radar, time) : draw_card(radar, time, error);
}
