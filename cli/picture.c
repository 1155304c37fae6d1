#include "cli/picture.h"

#include "base/unpack.h"
#include "cli/message.h"

#define VIEWS "full|floors|follow|action"
#define HUDS "full|minimal|none"
#define QUALITIES "fast|small|best"
#define CLOCKS "game|recording"
enum { MOST_LOGO_BYTES = 64 << 20 };

static bool read_clock(Settings *settings, const char *text, GError **error)
{
    int clock = 0;
    const bool valid = option_choice("--clock", text, CLOCKS, &clock, error);
    settings->video.playback.recording_clock = clock == 1;
    return valid;
}

const OptionGroup picture_options = {
    "Picture options",
    (const Option[]){
        {"view", VIEWS, "floors for HLTV demos; full for POV demos and with --follow",
         CHOICE_IN(int, picture.view)},
        {"follow", "NAME", "Follow this player, or with auto the director's cuts", TEXT_IN(follow)},
        {"perspective", "WHO", "Show only what t, ct or a named team could see (all)", TEXT_IN(perspective)},
        {"hud", HUDS, "What surrounds the map (full)", CHOICE_IN(HudLevel, picture.hud)},
        {"zoom", "FACTOR", "How close the follow and action views get (1)", NUMBER_IN(picture.zoom, 0.2, 8)},
        {"rotate", NULL, "Turn the follow view with the player", FLAG_IN(picture.rotate)},
        {"square", NULL, "Make the follow view square, not round", FLAG_IN(picture.square)},
        {"trails", "SECONDS", "Draw where each player was for this long (0)",
         NUMBER_IN(picture.trail_seconds, 0, 60)},
        {"alias", "NAME=SHOWN", "Show a player under another name; repeatable", LIST_IN(picture.aliases)},
        {"logo", "TEAM=FILE", "A team's logo, a PNG file; repeatable", LIST_IN(picture.logos)},
        {"colours", "LIST", "colour-blind, or a list like t=ff8800,background=00ff00",
         TEXT_IN(picture.colours)},
        {"transparent", NULL, "No background; a video must be .mov or .webm", FLAG_IN(picture.transparent)},
        {0}}};

const OptionGroup video_options = {
    "Video options",
    (const Option[]){
        {"fps", "RATE", "Frames a second (30)", NUMBER_IN(video.playback.fps, 1, 240)},
        {"speed", "FACTOR", "Play this many times as fast (1)", NUMBER_IN(video.playback.speed, 0.05, 100)},
        {"clock", CLOCKS, "recording keeps pauses and slow motion (game)", READ_BY(read_clock)},
        {"quality", QUALITIES, "Trade speed for a smaller or a finer file (fast)",
         CHOICE_IN(Quality, video.quality)},
        {"encoder", "NAME", "Another libavcodec encoder, such as libx265", TEXT_IN(video.encoder)},
        {0}}};

static ViewKind view_for(const Settings *settings, DemoKind kind)
{
    if (settings->picture.view != VIEW_UNSET)
        return (ViewKind)settings->picture.view;
    return kind == DEMO_HLTV && !settings->follow ? VIEW_FLOORS : VIEW_FULL;
}

static cairo_status_t read_png_bytes(void *data, unsigned char *buffer, unsigned int size)
{
    const uint8_t *bytes = read_bytes(data, size);
    if (bytes)
        memcpy(buffer, bytes, size);
    return bytes ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

/* The image of "TEAM=FILE". The file is added to `digest`, if there is one. */
static cairo_surface_t *read_logo(const char *setting, Digest *digest, GError **error)
{
    const char *divide = strchr(setting, '=');
    if (!divide) {
        fail(error, FAULT_USAGE, "--logo takes TEAM=FILE, not \"%s\"", setting);
        return NULL;
    }
    g_autoptr(GBytes) bytes = unpack_all(divide + 1, MOST_LOGO_BYTES, error);
    if (!bytes)
        return NULL;
    Reader png = reader_over(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (digest)
        digest_add(digest, png.data, png.size);
    cairo_surface_t *image = cairo_image_surface_create_from_png_stream(read_png_bytes, &png);
    if (cairo_surface_status(image) == CAIRO_STATUS_SUCCESS)
        return image;
    cairo_surface_destroy(image);
    fail(error, FAULT_INPUT, "cannot read %s as a PNG image", divide + 1);
    return NULL;
}

bool picture_options_check(const Settings *settings, Digest *digest, GError **error)
{
    for (const char *const *logo = settings->picture.logos; logo && *logo; logo++) {
        cairo_surface_t *image = read_logo(*logo, digest, error);
        if (!image)
            return false;
        cairo_surface_destroy(image);
    }
    return true;
}

static bool load_logo(const Match *match, const char *setting, Look *look, GError **error)
{
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    int team = 0;
    if (!match_find_team(match, name, &team, error))
        return false;
    cairo_surface_destroy(look->logos[team]);
    look->logos[team] = read_logo(setting, NULL, error);
    return look->logos[team] != NULL;
}

static bool load_logos(const Settings *settings, const Match *match, Look *look, GError **error)
{
    for (const char *const *logo = settings->picture.logos; logo && *logo; logo++)
        if (!load_logo(match, *logo, look, error))
            return false;
    return true;
}

/* All of the look but the logos, which need the teams' names. */
static bool choose_look(const Settings *settings, DemoKind kind, Look *look, GError **error)
{
    const ViewKind view = view_for(settings, kind);
    *look = (Look){.width = settings->width,
                   .height = settings->height,
                   .view = view,
                   .hud = settings->picture.hud,
                   .map_mode = settings->map_mode,
                   .smoothing = settings->smoothing,
                   .transparent = settings->picture.transparent,
                   .marks_followed =
                       settings->follow || kind == DEMO_POV || view == VIEW_FULL || view == VIEW_FOLLOW,
                   .turns_with_view = settings->picture.rotate,
                   .square = settings->picture.square,
                   .zoom = settings->picture.zoom,
                   .trail_seconds = settings->picture.trail_seconds,
                   .theme = DEFAULT_THEME};
    return !settings->picture.colours || theme_apply(&look->theme, settings->picture.colours, error);
}

/* A player's own name may hold an equals sign, so the last one divides. */
static bool read_alias(const Match *match, const char *setting, const char **aliases, GError **error)
{
    const char *divide = strrchr(setting, '=');
    if (!divide || !divide[1] || !g_utf8_validate(setting, -1, NULL))
        return fail(error, FAULT_USAGE, "--alias takes NAME=SHOWN, not \"%s\"", setting);
    g_autofree char *name = g_strndup(setting, (gsize)(divide - setting));
    int player = 0;
    if (!match_find_player(match, name, &player, error))
        return false;
    aliases[player] = divide + 1;
    return true;
}

/* By player: the name to show, or NULL. Free only the array. */
static const char **read_aliases(const Settings *settings, const Match *match, GError **error)
{
    g_autofree const char **aliases = g_new0(const char *, match->player_count + 1);
    for (const char *const *alias = settings->picture.aliases; alias && *alias; alias++)
        if (!read_alias(match, *alias, aliases, error))
            return NULL;
    return g_steal_pointer(&aliases);
}

static SceneSource *open_scenes(const Settings *settings, const Replay *replay, ViewKind view, GError **error)
{
    g_autofree const char **aliases = read_aliases(settings, replay->match, error);
    if (!aliases)
        return NULL;
    /* The action view has no player of its own, so it shows the floor that a director would. */
    SceneOptions options = {.follow = !settings->follow && view == VIEW_ACTION ? "auto" : settings->follow,
                            .aliases = aliases};
    if (!perspective_parse(replay->match, settings->perspective, &options.perspective, error))
        return NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    SceneSource *scenes = scene_source_new(replay, &options, warnings, error);
    print_warnings(warnings);
    return scenes;
}

Radar *radar_open(const Settings *settings, const char *const *demos, GError **error)
{
    g_autoptr(Radar) radar = g_new0(Radar, 1);
    radar->replay = open_replay(settings, demos, WITH_MAPS, error);
    if (!radar->replay || !choose_look(settings, radar->replay->timeline->kind, &radar->look, error) ||
        !load_logos(settings, radar->replay->match, &radar->look, error))
        return NULL;
    radar->scenes = open_scenes(settings, radar->replay, radar->look.view, error);
    return radar->scenes ? g_steal_pointer(&radar) : NULL;
}

void radar_free(Radar *radar)
{
    if (!radar)
        return;
    for (int team = 0; team < TEAM_COUNT; team++)
        cairo_surface_destroy(radar->look.logos[team]);
    scene_source_free(radar->scenes);
    g_clear_pointer(&radar->replay, replay_free);
    g_free(radar);
}

FrameRenderer *radar_renderer_new(const Radar *radar)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    FrameRenderer *renderer = frame_renderer_new(radar->scenes, &radar->look, warnings);
    print_warnings(warnings);
    return renderer;
}

static VideoOptions video_options_from(const Settings *settings)
{
    return (VideoOptions){.fps = settings->video.playback.fps,
                          .quality = settings->video.quality,
                          .transparent = settings->picture.transparent,
                          .encoder = settings->video.encoder,
                          .threads = settings->threads,
                          .progress = job_report_progress};
}

bool picture_can_encode(const Settings *settings, const char *path, GError **error)
{
    const VideoOptions options = video_options_from(settings);
    return video_check(settings->width, settings->height, &options, path, error);
}

bool picture_encode(const Settings *settings, const FrameSource *source, const GArray *chapters,
                    const char *path, GError **error)
{
    VideoOptions options = video_options_from(settings);
    if (chapters) {
        options.chapters = (const Chapter *)chapters->data;
        options.chapter_count = chapters->len;
    }
    return video_write(source, &options, path, settings->force, error);
}
