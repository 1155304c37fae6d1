#include "cli/overlay.h"

#include "cli/message.h"
#include "cli/picture.h"
#include "cli/recordings.h"
#include "render/frame/round_set_renderer.h"

#define SIDES "t|ct"
#define TRAIL_SECONDS 3.0

static struct {
    gboolean overlay;
    char *team, *side, *map;
} chosen;

const OptionGroup overlay_options = {
    "Overlay options",
    (const GOptionEntry[]){
        {"overlay", 0, 0, G_OPTION_ARG_NONE, &chosen.overlay,
         "Play one side's rounds at once, from all the demos", NULL},
        {"side", 0, 0, G_OPTION_ARG_FILENAME, &chosen.side, "The side", SIDES},
        {"team", 0, 0, G_OPTION_ARG_FILENAME, &chosen.team, "Only this team's rounds", "NAME"},
        {"map", 0, 0, G_OPTION_ARG_FILENAME, &chosen.map, "Only this map, from demos of several", "NAME"},
        G_OPTION_ENTRY_NULL}};

typedef struct {
    RoundSet *takes;
    GPtrArray *productions; /* those that gave a take */
    Recordings *recordings;
} Gathering;

bool overlay_is_wanted(void)
{
    return chosen.overlay || chosen.team || chosen.side || chosen.map;
}

static Spans *select_rounds(const Match *match, int *team, GError **error)
{
    *team = NO_TEAM;
    return !chosen.team || match_find_team(match, chosen.team, team, error)
               ? open_spans(match, &shared.spans, error)
               : NULL;
}

/* Among several demos, one without that team or those rounds is only left out. */
static bool gather(Gathering *gathering, const char *const *demos, GError **error)
{
    GError *refusal = NULL;
    g_autoptr(Production) production = production_open(demos, &refusal);
    if (!production)
        return recordings_pass_over(gathering->recordings, refusal, error);
    const bool several = gathering->recordings->list->len > 1;
    int team = NO_TEAM;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Spans) selection = select_rounds(production->replay->match, &team, several ? &cause : error);
    if (cause)
        message_warning("left out: %s", cause->message);
    if (!selection)
        return several;
    const guint before = gathering->takes->list->len;
    const bool added = round_set_add(gathering->takes, production->story, selection, team, error);
    if (gathering->takes->list->len > before)
        g_ptr_array_add(gathering->productions, g_steal_pointer(&production));
    return added;
}

static bool gather_all(Gathering *gathering, GError **error)
{
    bool gathered = true;
    for (guint i = 0; gathered && recordings_take(gathering->recordings, i); i++)
        gathered = gather(gathering, gathering->recordings->list->pdata[i], error);
    message_set_subject(NULL);
    return gathered && (gathering->takes->list->len > 0 ||
                        fail(error, FAULT_INPUT, "none of the selected rounds has that team on that side%s%s",
                             chosen.map ? " of " : "", chosen.map ? chosen.map : ""));
}

static bool write_overlay(const Gathering *gathering, const char *path, GError **error)
{
    Look look = ((const Production *)gathering->productions->pdata[0])->look;
    look.view = VIEW_FLOORS;
    if (look.trail_seconds == 0)
        look.trail_seconds = TRAIL_SECONDS;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RoundSetRenderer) overlay =
        round_set_renderer_new(gathering->takes, &look, chosen_pace, warnings);
    print_warnings(warnings);
    return picture_encode(round_set_renderer_source(overlay), NULL, path, error) &&
           recordings_finish(gathering->recordings, path, error);
}

static bool check_options(int *side, GError **error)
{
    if (!chosen.overlay)
        return fail(error, FAULT_USAGE,
                    "--team, --side and --map go with --overlay; for one team's view use --perspective");
    if (!chosen.side)
        return fail(error, FAULT_USAGE, "--overlay needs --side t or --side ct");
    if (shared.spans.from || shared.spans.to || picture_has_viewpoint())
        return fail(error, FAULT_USAGE,
                    "--overlay shows whole rounds on the whole map, so it takes no --from, --to, "
                    "--view, --follow or --perspective");
    return option_choice("--side", chosen.side, SIDES, side, error);
}

bool overlay_run(const char *const *paths, const char *ending, GError **error)
{
    int side = 0;
    g_auto(Recordings) recordings = {0};
    if (!check_options(&side, error) || !recordings_find(paths, &recordings, error))
        return false;
    g_autofree char *overlay_ending = g_strconcat("-overlay", ending, NULL);
    g_autofree char *path = recordings_prepare_output(&recordings, overlay_ending, error);
    g_autoptr(GPtrArray) productions = g_ptr_array_new_with_free_func((GDestroyNotify)production_free);
    g_autoptr(RoundSet) takes = round_set_new(side == 0 ? SIDE_T : SIDE_CT, chosen.map);
    Gathering gathering = {.takes = takes, .productions = productions, .recordings = &recordings};
    return path && picture_can_encode(path, error) && gather_all(&gathering, error) &&
           write_overlay(&gathering, path, error);
}
