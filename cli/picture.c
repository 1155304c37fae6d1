#include "cli/picture.h"

#include "base/job.h"

#define VIEWS "full|floors|follow|action"
#define HUDS "full|minimal|none"
#define LAYOUTS "full|corner|vertical"
#define ORIENTATIONS "auto|north|east|south|west"
#define USUAL_HOLD_SECONDS 8.0
#define QUALITIES "fast|small|best"
#define CLOCKS "game|recording"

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
        {"layout", LAYOUTS, "A whole frame, a corner over game footage, or a short for phones (full)",
         CHOICE_IN(LayoutKind, picture.layout)},
        {"view", VIEWS, "floors for HLTV demos; full for POV demos and with --follow; action in a short",
         CHOICE_IN(int, picture.view)},
        {"follow", "NAME", "Follow this player, or with auto the director's cuts", TEXT_IN(follow)},
        {"perspective", "WHO", "Show only what t, ct or a named team could see (all)", TEXT_IN(perspective)},
        {"hud", HUDS, "What surrounds the map (full; none in a corner)", CHOICE_IN(int, picture.hud)},
        {"names", "on|off", "Players' names on the map (on; off in a corner)", CHOICE_IN(int, picture.names)},
        {"marker-size", "FACTOR", "How large the markers are (1; 1.2 in a corner or a short)",
         NUMBER_IN(picture.marker_size, 0.5, 3)},
        {"orientation", ORIENTATIONS, "What points up (auto: whatever fits best; north in a corner)",
         CHOICE_IN(int, picture.orientation)},
        {"zoom", "FACTOR", "How close the follow and action views get (1)", NUMBER_IN(picture.zoom, 0.2, 8)},
        {"rotate", NULL, "Turn the follow view with the player", FLAG_IN(picture.rotate)},
        {"square", NULL, "Make the follow view square, not round", FLAG_IN(picture.square)},
        {"trails", "SECONDS", "Draw where each player was for this long (0)",
         NUMBER_IN(picture.trail_seconds, 0, 60)},
        {"alias", "NAME=SHOWN", "Show a player under another name; repeatable", LIST_IN(picture.aliases)},
        {"logo", "TEAM=FILE", "A team's logo, a PNG file; repeatable", LIST_IN(picture.logos)},
        {"event-name", "NAME", "The event's name, for the caption and the cards", TEXT_IN(picture.event)},
        {"event-logo", "FILE", "The event's logo, a PNG file", TEXT_IN(picture.event_logo)},
        {"colours", "LIST", "colour-blind, or a list like t=ff8800,background=00ff00",
         TEXT_IN(picture.colours)},
        {"transparent", NULL, "No background; a video must be .mov or .webm", FLAG_IN(picture.transparent)},
        {"plate", "OPACITY", "Transparent, with a dark plate of this opacity behind the radar (0)",
         NUMBER_IN(picture.plate, 0, 1)},
        {0}}};

const OptionGroup video_options = {
    "Video options",
    (const Option[]){
        {"fps", "RATE", "Frames a second (30)", NUMBER_IN(video.playback.fps, 1, 240)},
        {"speed", "FACTOR", "Play this many times as fast (1)", NUMBER_IN(video.playback.speed, 0.05, 100)},
        {"clock", CLOCKS, "recording keeps pauses and slow motion (game)", READ_BY(read_clock)},
        {"hold", "SECONDS",
         "Stand still on the half-time and final cards (8; 0 with --all, --from, --to or --clock recording)",
         NUMBER_IN(video.hold_seconds, 0, 60)},
        {"quality", QUALITIES, "Trade speed for a smaller or a finer file (fast)",
         CHOICE_IN(Quality, video.quality)},
        {"encoder", "NAME", "Another libavcodec encoder, such as libx265", TEXT_IN(video.encoder)},
        {0}}};

/* As the user named it; without a name one is chosen that keeps it. */
static bool file_keeps_alpha(const Settings *settings)
{
    const char *named = settings->video.format ? settings->video.format : settings->output;
    return !named || !g_regex_match_simple("(^|\\.)(mp4|mkv|gif)$", named, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

void picture_apply_layout(Settings *settings)
{
    static const int SIZES[][2] = {[LAYOUT_CORNER] = {400, 400}, [LAYOUT_VERTICAL] = {1080, 1920}};
    PictureSettings *picture = &settings->picture;
    if (!settings->has_size && picture->layout != LAYOUT_FULL) {
        settings->width = SIZES[picture->layout][0];
        settings->height = SIZES[picture->layout][1];
    }
    picture->transparent |=
        picture->plate > 0 || (picture->layout == LAYOUT_CORNER && file_keeps_alpha(settings));
}

/* A video of chosen times, or of everything, may have to stay in step with other footage. */
int64_t picture_hold_frames(const Settings *settings)
{
    const VideoSettings *video = &settings->video;
    const bool keeps_time =
        settings->spans.all || settings->spans.range_count > 0 || video->playback.recording_clock;
    const double usual = keeps_time ? 0 : USUAL_HOLD_SECONDS;
    return llround((video->hold_seconds == HOLD_UNSET ? usual : video->hold_seconds) * video->playback.fps);
}

static VideoOptions video_options_from(const Settings *settings)
{
    return (VideoOptions){.fps = settings->video.playback.fps,
                          .quality = settings->video.quality,
                          .transparent = settings->picture.transparent,
                          .encoder = settings->video.encoder,
                          .threads = settings->threads};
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
