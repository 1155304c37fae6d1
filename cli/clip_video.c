#include "cli/clip_video.h"

#include "analysis/moments/caption_names.h"
#include "cli/clip_names.h"
#include "cli/message.h"
#include "cli/picture.h"
#include "cli/ticked_rounds.h"
#include "render/frame/clip_painter.h"

/* A fight between a few players wants a closer camera than a whole round does. */
#define FIGHT_ZOOM 1.7

/* One clip, and where it lies in the video. */
typedef struct {
    const char *demo; /* NULL while the slot is empty */
    Clip clip;
    char *title; /* of its chapter */
    double round_start;
    int64_t first_frame, frame_count;
} Slot;

/* The demo that is in memory, and the clips of it that are being painted. */
typedef struct {
    const char *demo;
    Replay *replay;
    FittedSettings fitted;
    Radar *radar;
    FrameRenderer *renderer;
    GArray *clips; /* of Clip, borrowed from the slots */
    EditList *edits;
    ClipRun run;
} LoadedDemo;

struct ClipVideo {
    FrameSource source;
    Settings settings;
    bool has_many_demos, has_captions;
    guint fight_count;       /* of clips whose caption names someone who fights in them */
    GArray *slots;           /* of Slot, in the order of the video */
    GHashTable *found_names; /* those of --alias, --logo and --follow that some demo has */
    GHashTable *read_demos;  /* whose warnings have been printed */
    LoadedDemo *loaded;
};

static Slot *slot_at(const ClipVideo *video, guint index)
{
    return &g_array_index(video->slots, Slot, index);
}

static void slot_clear(Slot *slot)
{
    clip_clear(&slot->clip);
    g_free(slot->title);
}

static void unload(LoadedDemo *loaded)
{
    edit_list_free(loaded->edits);
    g_clear_pointer(&loaded->clips, g_array_unref);
    frame_renderer_free(loaded->renderer);
    radar_free(loaded->radar);
    fitted_settings_clear(&loaded->fitted);
    g_clear_pointer(&loaded->replay, replay_free);
    *loaded = (LoadedDemo){0};
}

ClipVideo *clip_video_new(const Settings *settings, guint clip_count, bool has_many_demos)
{
    ClipVideo *video = g_new(ClipVideo, 1);
    *video = (ClipVideo){.settings = *settings,
                         .has_many_demos = has_many_demos,
                         .slots = g_array_new(false, true, sizeof(Slot)),
                         .found_names = g_hash_table_new(NULL, NULL),
                         .read_demos = g_hash_table_new(NULL, NULL),
                         .loaded = g_new0(LoadedDemo, 1)};
    g_array_set_clear_func(video->slots, (GDestroyNotify)slot_clear);
    g_array_set_size(video->slots, clip_count);
    return video;
}

void clip_video_free(ClipVideo *video)
{
    if (!video)
        return;
    unload(video->loaded);
    g_free(video->loaded);
    g_array_unref(video->slots);
    g_hash_table_unref(video->found_names);
    g_hash_table_unref(video->read_demos);
    g_free(video);
}

/* A team's view follows none of its enemies. */
static bool may_follow(const Settings *settings, const Match *match, int player, double time)
{
    Perspective perspective;
    const Round *round = match_round_at(match, time);
    return perspective_parse(match, settings->perspective, &perspective, NULL) &&
           (perspective.kind == PERSPECTIVE_ALL ||
            (round && match_side_in(match, round, player) == perspective_side_at(match, perspective, time)));
}

/* The row's column `follow` decides first, then --follow, then the name with which the caption begins. */
static bool choose_followed(const Settings *settings, const Match *match, ClipRequest request, Clip *clip,
                            GError **error)
{
    int player = NO_PLAYER;
    if (!*request.follow && !settings->follow)
        player = caption_subject(match, request.caption);
    else if (*request.follow && g_ascii_strcasecmp(request.follow, "auto") != 0 &&
             !match_find_player(match, request.follow, &player, error))
        return false;
    if (player != NO_PLAYER && may_follow(settings, match, player, (request.span.from + request.span.to) / 2))
        clip->follow = g_strdup(match->players[player].name);
    return true;
}

static bool fights_in(const Match *match, int player, Span span)
{
    const Timeline *timeline = match->timeline;
    for (size_t i = COUNT_UNTIL(timeline->events, timeline->event_count, time, span.from);
         i < timeline->event_count && timeline->events[i].time <= span.to; i++) {
        const Event *event = &timeline->events[i];
        const bool is_fight = event->kind == EVENT_KILL || event->kind == EVENT_BOMB_PLANTED ||
                              event->kind == EVENT_BOMB_DEFUSED;
        if (is_fight && ((event->actor != NOBODY && match->player_of[event->actor] == player) ||
                         (event->target != NOBODY && match->player_of[event->target] == player)))
            return true;
    }
    return false;
}

static char *title_without_caption(const Match *match, Span span)
{
    const double middle = (span.from + span.to) / 2;
    const Round *round = match_round_at(match, middle);
    const char *map = match->timeline->parts[timeline_part_at(match->timeline, middle)].map;
    g_autofree char *time = time_format(span.from);
    return round && round->kind == ROUND_LIVE ? g_strdup_printf("%s, round %d", map, round->number)
                                              : g_strdup_printf("%s at %s", map, time);
}

bool clip_video_set(ClipVideo *video, guint slot, const Match *match, ClipRequest request, GError **error)
{
    g_auto(FittedSettings) fitted = settings_fit(&video->settings, match, video->has_many_demos);
    fitted_settings_add_names(&fitted, video->found_names);
    Clip clip = {.span = request.span};
    if (!choose_followed(&fitted.settings, match, request, &clip, error))
        return false;
    clip.caption = caption_with_aliases(&fitted.settings, match, request.caption);
    g_autoptr(EditList) edits = edit_list_new(match, &clip.span, 1, video->settings.video.playback);
    const Round *round = match_round_at(match, (clip.span.from + clip.span.to) / 2);
    *slot_at(video, slot) =
        (Slot){.demo = request.demo,
               .clip = clip,
               .round_start = round ? round->played.start : 0,
               .title = *clip.caption ? g_strdup(clip.caption) : title_without_caption(match, clip.span),
               .frame_count = edit_list_frame_count(edits)};
    video->has_captions |= *clip.caption != '\0';
    video->fight_count += fights_in(match, caption_subject(match, request.caption), clip.span);
    return true;
}

void clip_video_take_replay(ClipVideo *video, Replay *replay)
{
    video->loaded->replay = replay;
    video->loaded->demo = slot_at(video, 0)->demo;
}

static bool prepare_radar(const ClipVideo *video, LoadedDemo *loaded, GPtrArray *warnings, GError **error)
{
    loaded->fitted = settings_fit(&video->settings, loaded->replay->match, video->has_many_demos);
    if (video->settings.follow && !loaded->fitted.settings.follow)
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s does not play in this demo, so its clips do not follow him.",
                                        video->settings.follow));
    Radar *radar = loaded->radar = radar_new(&loaded->fitted.settings, error);
    if (!radar || !(radar->scenes = radar_open_scenes(radar, loaded->replay, NULL, warnings, error)))
        return false;
    radar->look.has_subtitles = video->has_captions && radar->look.hud != HUD_NONE;
    loaded->renderer = frame_renderer_new(radar->scenes, &radar->look, warnings);
    return true;
}

/* A demo's warnings are printed once, however often the list comes back to it. */
static bool load_demo(const ClipVideo *video, const char *demo, GError **error)
{
    LoadedDemo *loaded = video->loaded;
    const bool is_new = g_hash_table_add(video->read_demos, (gpointer)demo);
    const char *const demos[] = {demo, NULL};
    if (loaded->demo != demo) {
        unload(loaded);
        loaded->demo = demo;
        loaded->replay = is_new ? open_replay(&video->settings, demos, WITH_MAPS, error)
                                : ticked_replay_open(demos, &video->settings.replay, error);
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    if (!loaded->replay || (!loaded->renderer && !prepare_radar(video, loaded, warnings, error)))
        return false;
    if (is_new)
        print_warnings(warnings);
    return true;
}

static void load_run(const ClipVideo *video, guint first, guint end)
{
    LoadedDemo *loaded = video->loaded;
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    g_clear_pointer(&loaded->clips, g_array_unref);
    loaded->clips = g_array_new(false, false, sizeof(Clip));
    for (guint i = first; i < end; i++) {
        g_array_append_val(loaded->clips, slot_at(video, i)->clip);
        g_array_append_val(spans, slot_at(video, i)->clip.span);
    }
    edit_list_free(loaded->edits);
    loaded->edits = edit_list_new(loaded->replay->match, (const Span *)spans->data, spans->len,
                                  video->settings.video.playback);
    loaded->run = (ClipRun){.source = loaded->radar->scenes,
                            .look = &loaded->radar->look,
                            .renderer = loaded->renderer,
                            .clips = (const Clip *)loaded->clips->data,
                            .edits = loaded->edits,
                            .first_frame = slot_at(video, first)->first_frame};
}

static int64_t end_of(const Slot *slot)
{
    return slot->first_frame + slot->frame_count;
}

static bool load_part(const FrameSource *source, int64_t frame, int64_t *end_frame, GError **error)
{
    const ClipVideo *video = (const ClipVideo *)source;
    guint first = 0;
    while (end_of(slot_at(video, first)) <= frame)
        first++;
    const char *demo = slot_at(video, first)->demo;
    guint end = first;
    while (end < video->slots->len && slot_at(video, end)->demo == demo)
        end++;
    *end_frame = end_of(slot_at(video, end - 1));
    if (video->has_many_demos)
        message_set_subject(demo);
    const bool ready = load_demo(video, demo, error);
    if (video->has_many_demos)
        message_set_subject(NULL);
    if (ready)
        load_run(video, first, end);
    return ready;
}

static FramePainter *painter_new(const FrameSource *source)
{
    return clip_painter_new(&((const ClipVideo *)source)->loaded->run);
}

/* The cuts of one play have one caption, and go forward within a round. */
static bool continues(const Slot *before, const Slot *slot)
{
    return before->demo == slot->demo && *slot->clip.caption &&
           g_str_equal(before->clip.caption, slot->clip.caption) &&
           before->clip.span.to <= slot->clip.span.from && before->round_start == slot->round_start;
}

/* Whole rounds and grenades need the whole map, and fights a close look. */
static void choose_view(ClipVideo *video)
{
    PictureSettings *picture = &video->settings.picture;
    if (2 * video->fight_count < video->slots->len)
        return;
    if (picture->view == VIEW_UNSET)
        picture->view = VIEW_ACTION;
    if (picture->view == VIEW_ACTION)
        picture->zoom *= FIGHT_ZOOM;
}

bool clip_video_write(ClipVideo *video, const char *path, GError **error)
{
    for (guint i = video->slots->len; i-- > 0;)
        if (!slot_at(video, i)->demo)
            g_array_remove_index(video->slots, i);
    choose_view(video);
    picture_warn_of_unused_options(&video->settings);
    g_autoptr(GArray) chapters = chapters_new();
    int64_t frames = 0;
    for (guint i = 0; i < video->slots->len; i++) {
        Slot *slot = slot_at(video, i);
        slot->first_frame = frames;
        if (i == 0 || !continues(slot - 1, slot))
            g_array_append_vals(chapters, &(Chapter){frames, g_strdup(slot->title)}, 1);
        frames = end_of(slot);
    }
    const Settings *settings = &video->settings;
    video->source = (FrameSource){painter_new, frames, settings->width, settings->height, load_part};
    return settings_check_found(settings, video->found_names, error) &&
           picture_encode(settings, &video->source, chapters, path, error);
}
