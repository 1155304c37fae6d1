#include "cli/overlay.h"

#include "cli/message.h"
#include "cli/picture.h"
#include "cli/radar.h"
#include "cli/recordings.h"
#include "render/frame/round_set_renderer.h"

#define SIDES "t|ct"
#define TRAIL_SECONDS 3.0

const OptionGroup overlay_options = {
    "Overlay options",
    (const Option[]){
        {"overlay", NULL, "Play one side's rounds at once, from all the demos", FLAG_IN(video.overlay)},
        {"side", SIDES, "The side", TEXT_IN(filter.side)},
        {"team", "NAME", "Only this team's rounds", TEXT_IN(filter.team)},
        {"map", "NAME", "Only this map, from demos of several", TEXT_IN(filter.map)},
        {0}}};

typedef struct {
    RoundSet *rounds;
    GPtrArray *radars; /* those that gave a round */
    Recordings *recordings;
} Gathering;

bool overlay_is_wanted(const Settings *settings)
{
    return settings->video.overlay || settings->filter.team || settings->filter.side || settings->filter.map;
}

static Spans *select_rounds(const Settings *settings, const Match *match, int *team, GError **error)
{
    *team = NO_TEAM;
    return !settings->filter.team || match_find_team(match, settings->filter.team, team, error)
               ? open_spans(match, &settings->spans, error)
               : NULL;
}

/* Among several demos, one without that team or those rounds is only left out. */
static bool gather(const Settings *settings, Gathering *gathering, const char *const *demos, GError **error)
{
    GError *refusal = NULL;
    g_autoptr(Radar) radar = radar_open(settings, demos, &refusal);
    if (!radar)
        return recordings_pass_over(gathering->recordings, refusal, error);
    const bool several = gathering->recordings->list->len > 1;
    int team = NO_TEAM;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Spans) selection =
        select_rounds(settings, radar->replay->match, &team, several ? &cause : error);
    if (cause)
        message_warning("left out: %s", cause->message);
    if (!selection)
        return several;
    const guint before = gathering->rounds->list->len;
    const bool added = round_set_add(gathering->rounds, radar->scenes, selection, team, error);
    if (gathering->rounds->list->len > before)
        g_ptr_array_add(gathering->radars, g_steal_pointer(&radar));
    return added;
}

static bool gather_all(const Settings *settings, Gathering *gathering, GError **error)
{
    bool gathered = true;
    for (guint i = 0; gathered && recordings_take(gathering->recordings, i); i++)
        gathered = gather(settings, gathering, gathering->recordings->list->pdata[i], error);
    message_set_subject(NULL);
    return gathered &&
           (gathering->rounds->list->len > 0 ||
            fail(error, FAULT_INPUT, "none of the selected rounds has that team on that side%s%s",
                 settings->filter.map ? " of " : "", settings->filter.map ? settings->filter.map : ""));
}

static bool write_overlay(const Settings *settings, const Gathering *gathering, const char *path,
                          GError **error)
{
    Look look = ((const Radar *)gathering->radars->pdata[0])->look;
    look.view = VIEW_FLOORS;
    if (look.trail_seconds == 0)
        look.trail_seconds = TRAIL_SECONDS;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RoundSetRenderer) overlay =
        round_set_renderer_new(gathering->rounds, &look, settings->video.playback, warnings);
    print_warnings(warnings);
    return picture_encode(settings, round_set_renderer_source(overlay), NULL, path, error) &&
           recordings_finish(settings, gathering->recordings, path, error);
}

static bool has_viewpoint(const Settings *settings)
{
    return settings->picture.view != VIEW_UNSET || settings->follow || settings->perspective;
}

static bool check_options(const Settings *settings, int *side, GError **error)
{
    if (!settings->video.overlay)
        return fail(error, FAULT_USAGE,
                    "--team, --side and --map go with --overlay; for one team's view use --perspective");
    if (!settings->filter.side)
        return fail(error, FAULT_USAGE, "--overlay needs --side t or --side ct");
    if (settings->spans.range_count > 0 || has_viewpoint(settings))
        return fail(error, FAULT_USAGE,
                    "--overlay shows whole rounds on the whole map, so it takes no --from, --to, "
                    "--view, --follow or --perspective");
    return option_choice("--side", settings->filter.side, SIDES, side, error);
}

bool overlay_run(const Settings *settings, const char *ending, GError **error)
{
    int side = 0;
    g_auto(Recordings) recordings = {0};
    if (!check_options(settings, &side, error) || !recordings_find(settings, &recordings, error))
        return false;
    g_autofree char *overlay_ending = g_strconcat("-overlay", ending, NULL);
    g_autofree char *path = recordings_prepare_output(settings, &recordings, overlay_ending, error);
    g_autoptr(GPtrArray) radars = g_ptr_array_new_with_free_func((GDestroyNotify)radar_free);
    g_autoptr(RoundSet) rounds = round_set_new(side == 0 ? SIDE_T : SIDE_CT, settings->filter.map);
    Gathering gathering = {.rounds = rounds, .radars = radars, .recordings = &recordings};
    return path && picture_can_encode(settings, path, error) && gather_all(settings, &gathering, error) &&
           write_overlay(settings, &gathering, path, error);
}
