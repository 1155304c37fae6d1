#include "cli/overlay.h"

#include "cli/filter_options.h"
#include "cli/message.h"
#include "cli/picture.h"
#include "cli/radar.h"
#include "cli/recordings.h"
#include "render/frame/round_set_renderer.h"
#include "render/png.h"

#define TRAIL_SECONDS 3.0

/* The trails of more rounds would cover the map. */
enum { MOST_ROUNDS_WITH_TRAILS = 100 };

const OptionGroup overlay_options = {
    .title = "Many rounds at once",
    .options = (const Option[]){{"overlay", NULL,
                                 "Play many rounds of one side on the map at the same time, to show a team's "
                                 "habits. It needs --side. The filters below choose the rounds.",
                                 FLAG_IN(video.overlay)},
                                {0}}};

typedef struct {
    const Settings *settings;
    Settings of_radars; /* the same, but with the places where maps are looked for */
    Recordings recordings;
    RoundSet *rounds;
    Radar *first; /* the first that gave a round, whose map is drawn; the others are freed */
    Look look;
    RoundSetRenderer *renderer;
    char *path;
} Overlay;

static void overlay_clear(Overlay *overlay)
{
    round_set_renderer_free(overlay->renderer);
    round_set_free(overlay->rounds);
    radar_free(overlay->first);
    recordings_clear(&overlay->recordings);
    g_free(overlay->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Overlay, overlay_clear)

bool overlay_is_wanted(const Settings *settings)
{
    return settings->video.overlay || filter_options_are_given(settings);
}

static bool add_recording(Overlay *overlay, const char *const *demos, GError **error)
{
    GError *cause = NULL;
    overlay->of_radars = *overlay->settings;
    overlay->of_radars.replay.maps_near = recordings_maps_near(&overlay->recordings, overlay->rounds->stage);
    g_autoptr(Radar) radar = radar_open(&overlay->of_radars, demos, &cause);
    if (!radar)
        return recordings_skip_unreadable(&overlay->recordings, cause, error);
    const Match *match = radar->replay->match;
    FilterSubjects subjects;
    g_autoptr(Spans) selection =
        recordings_find_subjects(&overlay->recordings, &overlay->rounds->filter, match, &subjects, &cause)
            ? open_spans(match, &overlay->settings->spans, &cause)
            : NULL;
    if (!selection)
        return recordings_leave_out(&overlay->recordings, cause, error);
    const bool added = round_set_add(overlay->rounds, radar->scenes, selection, subjects, error);
    if (!overlay->first && overlay->rounds->source)
        overlay->first = g_steal_pointer(&radar);
    return added;
}

static void prepare_renderer(Overlay *overlay)
{
    overlay->look = overlay->first->look;
    overlay->look.view = VIEW_FLOORS;
    if (overlay->look.trail_seconds == 0 && overlay->rounds->list->len <= MOST_ROUNDS_WITH_TRAILS)
        overlay->look.trail_seconds = TRAIL_SECONDS;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    overlay->renderer =
        round_set_renderer_new(overlay->rounds, &overlay->look, overlay->settings->video.playback, warnings);
    print_warnings(warnings);
}

static bool add_recordings(Overlay *overlay, GError **error)
{
    bool added =
        recordings_keep_named(overlay->settings, &overlay->rounds->filter, &overlay->recordings, error);
    for (guint i = 0; added && recordings_begin(&overlay->recordings, i); i++)
        added = add_recording(overlay, overlay->recordings.list->pdata[i], error);
    message_set_subject(NULL);
    if (!added)
        return false;
    if (!overlay->first)
        return fail(error, FAULT_INPUT,
                    "No round of that side passes the filters. Try the other side, or fewer filters.");
    prepare_renderer(overlay);
    return true;
}

static bool has_viewpoint(const Settings *settings)
{
    return settings->picture.view != VIEW_UNSET || settings->follow || settings->perspective;
}

static bool read_filter(const Settings *settings, MomentFilter *filter, GError **error)
{
    if (!settings->video.overlay)
        return fail(error, FAULT_USAGE,
                    "Filters such as --team and --side work only with --overlay. To show what one team could "
                    "see, use --perspective. To follow one player, use --follow.");
    if (settings->spans.range_count > 0 || has_viewpoint(settings))
        return fail(error, FAULT_USAGE,
                    "--overlay shows whole rounds on the whole map. Leave out --from, --to, --view, --follow "
                    "and --perspective.");
    return filter_options_read_moments(settings, filter, error) &&
           (filter->side != SIDE_NONE ||
            fail(error, FAULT_USAGE, "--overlay shows one side. Add --side t or --side ct."));
}

/* All that can fail before a demo is read. */
static bool overlay_begin(Overlay *overlay, const char *ending, GError **error)
{
    const Settings *settings = overlay->settings;
    MomentFilter filter;
    if (!read_filter(settings, &filter, error) || !recordings_find(settings, &overlay->recordings, error))
        return false;
    overlay->rounds = round_set_new(&filter);
    g_autofree char *overlay_ending = g_strconcat("-overlay", ending, NULL);
    overlay->path = recordings_prepare_output(settings, &overlay->recordings, overlay_ending, error);
    return overlay->path != NULL;
}

bool overlay_run(const Settings *settings, const char *ending, GError **error)
{
    g_auto(Overlay) overlay = {.settings = settings};
    return overlay_begin(&overlay, ending, error) && picture_can_encode(settings, overlay.path, error) &&
           add_recordings(&overlay, error) &&
           picture_encode(settings, round_set_renderer_source(overlay.renderer), NULL, overlay.path, error) &&
           recordings_finish(settings, &overlay.recordings, overlay.path, error);
}

/* The rounds have no one number, so only a plain time will do. */
static bool read_elapsed(const Overlay *overlay, double *elapsed, GError **error)
{
    const char *typed = overlay->settings->at;
    if (g_ascii_tolower(*typed) == 'r')
        return fail(
            error, FAULT_USAGE,
            "With --overlay, --at counts from the start of each round. Write seconds, such as --at 20.");
    if (!time_parse(overlay->first->replay->match, typed, elapsed, error))
        return false;
    const double longest = round_set_seconds(overlay->rounds);
    return *elapsed < longest || fail(error, FAULT_USAGE,
                                      "--at %s is too late, because the longest round ends after %.1f "
                                      "seconds. Choose an earlier time.",
                                      typed, longest);
}

bool overlay_draw_frame(const Settings *settings, GError **error)
{
    g_auto(Overlay) overlay = {.settings = settings};
    double elapsed = 0;
    if (!overlay_begin(&overlay, ".png", error) || !add_recordings(&overlay, error) ||
        !read_elapsed(&overlay, &elapsed, error))
        return false;
    cairo_surface_t *image = round_set_renderer_still(overlay.renderer, elapsed);
    const bool saved = image_save_png(image, overlay.path, settings->force, error);
    cairo_surface_destroy(image);
    return saved && recordings_finish(settings, &overlay.recordings, overlay.path, error);
}
