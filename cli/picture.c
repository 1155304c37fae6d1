#include "cli/picture.h"

#include "base/unpack.h"
#include "cli/message.h"

#define VIEWS "full|floors|follow|action"
#define HUDS "full|minimal|none"
#define QUALITIES "fast|small|best"
#define CLOCKS "game|recording"
enum { VIEW_UNSET = -1, MOST_LOGO_BYTES = 64 << 20 };

Playback chosen_pace = {.fps = 30, .speed = 1};
static VideoOptions chosen_video;

static struct {
    int view, hud;
    double zoom, trail_seconds;
    char *follow, *perspective, *colours;
    char **aliases, **logos;
    gboolean transparent, rotate, square;
} chosen = {.view = VIEW_UNSET, .hud = HUD_FULL, .zoom = 1};

OPTION_READER(read_view)
{
    return option_choice(option, text, VIEWS, &chosen.view, error);
}

OPTION_READER(read_hud)
{
    return option_choice(option, text, HUDS, &chosen.hud, error);
}

OPTION_READER(read_zoom)
{
    return option_number(option, text, 0.2, 8, &chosen.zoom, error);
}

OPTION_READER(read_trails)
{
    return option_number(option, text, 0, 60, &chosen.trail_seconds, error);
}

OPTION_READER(read_fps)
{
    return option_number(option, text, 1, 240, &chosen_pace.fps, error);
}

OPTION_READER(read_speed)
{
    return option_number(option, text, 0.05, 100, &chosen_pace.speed, error);
}

OPTION_READER(read_clock)
{
    int clock = 0;
    const bool valid = option_choice(option, text, CLOCKS, &clock, error);
    chosen_pace.recording_clock = clock == 1;
    return valid;
}

OPTION_READER(read_quality)
{
    int quality = QUALITY_FAST;
    const bool valid = option_choice(option, text, QUALITIES, &quality, error);
    chosen_video.quality = (Quality)quality;
    return valid;
}

const OptionGroup picture_options = {
    "Picture options",
    (const GOptionEntry[]){
        {"view", 0, 0, G_OPTION_ARG_CALLBACK, read_view,
         "floors for HLTV demos; full for POV demos and with --follow", VIEWS},
        {"follow", 0, 0, G_OPTION_ARG_FILENAME, &chosen.follow,
         "Follow this player, or with auto the director's cuts", "NAME"},
        {"perspective", 0, 0, G_OPTION_ARG_FILENAME, &chosen.perspective,
         "Show only what t, ct or a named team could see (all)", "WHO"},
        {"hud", 0, 0, G_OPTION_ARG_CALLBACK, read_hud, "What surrounds the map (full)", HUDS},
        {"zoom", 0, 0, G_OPTION_ARG_CALLBACK, read_zoom, "How close the follow and action views get (1)",
         "FACTOR"},
        {"rotate", 0, 0, G_OPTION_ARG_NONE, &chosen.rotate, "Turn the follow view with the player", NULL},
        {"square", 0, 0, G_OPTION_ARG_NONE, &chosen.square, "Make the follow view square, not round", NULL},
        {"trails", 0, 0, G_OPTION_ARG_CALLBACK, read_trails, "Draw where each player was for this long (0)",
         "SECONDS"},
        {"alias", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &chosen.aliases,
         "Show a player under another name; repeatable", "NAME=SHOWN"},
        {"logo", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &chosen.logos, "A team's logo, a PNG file; repeatable",
         "TEAM=FILE"},
        {"colours", 0, 0, G_OPTION_ARG_FILENAME, &chosen.colours,
         "colour-blind, or a list like t=ff8800,background=00ff00", "LIST"},
        {"transparent", 0, 0, G_OPTION_ARG_NONE, &chosen.transparent,
         "No background; a video must be .mov or .webm", NULL},
        G_OPTION_ENTRY_NULL}};

const OptionGroup video_options = {
    "Video options",
    (const GOptionEntry[]){
        {"fps", 0, 0, G_OPTION_ARG_CALLBACK, read_fps, "Frames a second (30)", "RATE"},
        {"speed", 0, 0, G_OPTION_ARG_CALLBACK, read_speed, "Play this many times as fast (1)", "FACTOR"},
        {"clock", 0, 0, G_OPTION_ARG_CALLBACK, read_clock, "recording keeps pauses and slow motion (game)",
         CLOCKS},
        {"quality", 0, 0, G_OPTION_ARG_CALLBACK, read_quality,
         "Trade speed for a smaller or a finer file (fast)", QUALITIES},
        {"encoder", 0, 0, G_OPTION_ARG_FILENAME, &chosen_video.encoder,
         "Another libavcodec encoder, such as libx265", "NAME"},
        G_OPTION_ENTRY_NULL}};

static ViewKind view_for(const Timeline *timeline)
{
    if (chosen.view != VIEW_UNSET)
        return (ViewKind)chosen.view;
    return timeline->kind == DEMO_HLTV && !chosen.follow ? VIEW_FLOORS : VIEW_FULL;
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

bool picture_options_check(Digest *digest, GError **error)
{
    for (char **logo = chosen.logos; logo && *logo; logo++) {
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

static bool choose_look(const Replay *replay, Look *look, GError **error)
{
    const ViewKind view = view_for(replay->timeline);
    *look = (Look){.width = shared.width,
                   .height = shared.height,
                   .view = view,
                   .hud = (HudLevel)chosen.hud,
                   .map_mode = shared.map_mode,
                   .smoothing = shared.smoothing,
                   .transparent = chosen.transparent,
                   .marks_followed = chosen.follow || replay->timeline->kind == DEMO_POV ||
                                     view == VIEW_FULL || view == VIEW_FOLLOW,
                   .turns_with_view = chosen.rotate,
                   .square = chosen.square,
                   .zoom = chosen.zoom,
                   .trail_seconds = chosen.trail_seconds,
                   .theme = DEFAULT_THEME};
    for (char **logo = chosen.logos; logo && *logo; logo++)
        if (!load_logo(replay->match, *logo, look, error))
            return false;
    return !chosen.colours || theme_apply(&look->theme, chosen.colours, error);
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

static SceneSource *tell_story(const Replay *replay, ViewKind view, GError **error)
{
    g_autofree const char **aliases = g_new0(const char *, replay->match->player_count);
    for (char **alias = chosen.aliases; alias && *alias; alias++)
        if (!read_alias(replay->match, *alias, aliases, error))
            return NULL;
    /* The action view has no player of its own, so it shows the floor that a director would. */
    SceneOptions options = {.follow = !chosen.follow && view == VIEW_ACTION ? "auto" : chosen.follow,
                            .aliases = aliases};
    if (!perspective_parse(replay->match, chosen.perspective, &options.perspective, error))
        return NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    SceneSource *story = scene_source_new(replay, &options, warnings, error);
    print_warnings(warnings);
    return story;
}

Production *production_open(const char *const *demos, GError **error)
{
    g_autoptr(Production) production = g_new0(Production, 1);
    production->replay = open_replay(demos, WITH_MAPS, error);
    if (!production->replay || !choose_look(production->replay, &production->look, error))
        return NULL;
    production->story = tell_story(production->replay, production->look.view, error);
    return production->story ? g_steal_pointer(&production) : NULL;
}

void production_free(Production *production)
{
    if (!production)
        return;
    for (int team = 0; team < TEAM_COUNT; team++)
        cairo_surface_destroy(production->look.logos[team]);
    scene_source_free(production->story);
    g_clear_pointer(&production->replay, replay_free);
    g_free(production);
}

FrameRenderer *production_show(const Production *production)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    FrameRenderer *show = frame_renderer_new(production->story, &production->look, warnings);
    print_warnings(warnings);
    return show;
}

bool picture_is_transparent(void)
{
    return chosen.transparent;
}

bool picture_has_viewpoint(void)
{
    return chosen.view != VIEW_UNSET || chosen.follow || chosen.perspective;
}

static VideoOptions video_settings(void)
{
    VideoOptions options = chosen_video;
    options.fps = chosen_pace.fps;
    options.transparent = chosen.transparent;
    options.threads = shared.threads;
    options.progress = progress_show;
    return options;
}

bool picture_can_encode(const char *path, GError **error)
{
    const VideoOptions options = video_settings();
    return video_check(shared.width, shared.height, &options, path, error);
}

bool picture_encode(const FrameSource *source, const GArray *chapters, const char *path, GError **error)
{
    VideoOptions options = video_settings();
    if (chapters) {
        options.chapters = (const Chapter *)chapters->data;
        options.chapter_count = chapters->len;
    }
    return video_write(source, &options, path, shared.force, error);
}
