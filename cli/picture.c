#include "cli/picture.h"

#include "base/job.h"

#define VIEWS "full|floors|follow|action"
#define HUDS "full|minimal|none"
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
