#include "base/output.h"
#include "cli/batch.h"
#include "cli/message.h"
#include "cli/picture.h"
#include "render/show/overlay.h"

#define SIDES "t|ct"
#define OVERLAY_TRAIL_SECONDS 3.0

static struct {
    gboolean skip_freeze, per_round, overlay;
    char *team, *side, *format;
} chosen;

static VideoOptions video_settings(void)
{
    VideoOptions options = chosen_video;
    options.fps = chosen_pace.fps;
    options.transparent = chosen_transparent();
    options.threads = shared.threads;
    options.progress = progress_show;
    return options;
}

/* Finds a wrong format or encoder before a demo is read. */
static bool can_encode(const char *path, GError **error)
{
    const VideoOptions options = video_settings();
    return video_check(shared.width, shared.height, &options, path, error);
}

static bool encode(const FrameSource *source, const GArray *chapters, const char *path, GError **error)
{
    VideoOptions options = video_settings();
    if (chapters) {
        options.chapters = (const Chapter *)chapters->data;
        options.chapter_count = chapters->len;
    }
    return video_write(source, &options, path, shared.force, error);
}

static bool write_spans(const Show *show, const Match *match, const Span *spans, size_t count,
                        const char *path, GError **error)
{
    g_autoptr(Reel) reel = reel_new(match, spans, count, chosen_pace);
    g_autoptr(GArray) chapters = reel_chapters(reel);
    const Screening screening = show_screening(show, reel);
    return encode(&screening.source, chapters, path, error);
}

/* "match.mp4" becomes "match-r05.mp4". */
static char *round_path(const char *pattern, const Round *round)
{
    const char *dot = strrchr(pattern, '.');
    const int stem = (int)(dot ? (size_t)(dot - pattern) : strlen(pattern));
    return g_strdup_printf("%.*s-r%02d%s", stem, pattern, round->number, pattern + stem);
}

static bool write_round(const Show *show, const Match *match, const Spans *selection, const Round *round,
                        const char *pattern, GError **error)
{
    g_autofree char *path = round_path(pattern, round);
    if (!shared.force && g_file_test(path, G_FILE_TEST_EXISTS)) {
        message_note("%s exists and is kept; --force replaces it", path);
        return true;
    }
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (size_t i = 0; i < selection->count; i++) {
        const Span span = {fmax(selection->spans[i].from, round->played.start),
                           fmin(selection->spans[i].to, round->played.close)};
        if (span.from < span.to)
            g_array_append_val(spans, span);
    }
    return spans->len == 0 || (write_spans(show, match, (const Span *)spans->data, spans->len, path, error) &&
                               batch_announce(path));
}

static bool write_rounds(const Show *show, const Match *match, const Spans *selection, const char *pattern,
                         GError **error)
{
    bool any = false;
    for (size_t i = 0; i < match->round_count; i++) {
        if (!selection->has_round[i] || match->rounds[i].kind != ROUND_LIVE)
            continue;
        if (!write_round(show, match, selection, &match->rounds[i], pattern, error))
            return false;
        any = true;
    }
    return any || fail(error, FAULT_INPUT, "--per-round needs live rounds, and the selection has none");
}

static bool render_demo(const Job *job, GError **error)
{
    g_autoptr(Production) production =
        can_encode(job->output, error) ? production_open(job->demos, error) : NULL;
    if (!production)
        return false;
    const Match *match = production->replay->match;
    SpanOptions wanted = shared.spans;
    wanted.skip_freeze = chosen.skip_freeze;
    g_autoptr(Spans) selection = open_spans(match, &wanted, error);
    if (!selection)
        return false;
    g_autoptr(Show) show = production_show(production);
    if (chosen.per_round)
        return write_rounds(show, match, selection, job->output, error);
    return write_spans(show, match, selection->spans, selection->count, job->output, error);
}

static bool gather_takes(const char *const *demos, GPtrArray *productions, Takes *takes, GError **error)
{
    Production *production = production_open(demos, error);
    if (!production)
        return false;
    g_ptr_array_add(productions, production);
    const Match *match = production->replay->match;
    int team = NO_TEAM;
    if (chosen.team && !match_find_team(match, chosen.team, &team, error))
        return false;
    g_autoptr(Spans) selection = open_spans(match, &shared.spans, error);
    return selection && takes_add(takes, production->story, selection, team, error);
}

static bool gather_all_takes(GPtrArray *demos, GPtrArray *productions, Takes *takes, GError **error)
{
    if (shared.join) {
        g_ptr_array_add(demos, NULL);
        return gather_takes((const char *const *)demos->pdata, productions, takes, error);
    }
    for (guint i = 0; i < demos->len; i++) {
        if (!gather_takes((const char *const[]){demos->pdata[i], NULL}, productions, takes, error)) {
            g_prefix_error(error, "%s: ", (const char *)demos->pdata[i]);
            return false;
        }
    }
    return true;
}

static bool write_overlay(const Takes *takes, Look look, const char *path, GError **error)
{
    if (takes->list->len == 0)
        return fail(error, FAULT_INPUT, "none of the selected rounds has that team on that side");
    look.view = VIEW_FLOORS;
    if (look.trail_seconds == 0)
        look.trail_seconds = OVERLAY_TRAIL_SECONDS;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Overlay) overlay = overlay_new(takes, &look, chosen_pace, warnings);
    print_warnings(warnings);
    return encode(overlay_source(overlay), NULL, path, error);
}

static bool render_overlay(const char *const *paths, const char *ending, GError **error)
{
    int side = 0;
    if (!chosen.side)
        return fail(error, FAULT_USAGE, "--overlay needs --side t or --side ct");
    g_autoptr(GPtrArray) demos =
        option_choice("--side", chosen.side, SIDES, &side, error) ? batch_find_demos(paths, error) : NULL;
    if (!demos)
        return false;
    g_autofree char *overlay_ending = g_strconcat("-overlay", ending, NULL);
    g_autofree char *path = batch_output_path(demos->pdata[0], overlay_ending);
    g_autoptr(GPtrArray) productions = g_ptr_array_new_with_free_func((GDestroyNotify)production_free);
    g_autoptr(Takes) takes = takes_new(side == 0 ? SIDE_T : SIDE_CT);
    return can_encode(path, error) && output_check(path, shared.force, error) &&
           gather_all_takes(demos, productions, takes, error) &&
           write_overlay(takes, ((const Production *)productions->pdata[0])->look, path, error) &&
           batch_announce(path);
}

static bool run(const char *const *arguments, GError **error)
{
    g_autofree char *ending = g_strconcat(".",
                                          chosen.format          ? chosen.format
                                          : chosen_transparent() ? "mov"
                                                                 : "mp4",
                                          NULL);
    if (chosen.overlay)
        return render_overlay(arguments, ending, error);
    if (chosen.team || chosen.side)
        return fail(error, FAULT_USAGE,
                    "--team and --side go with --overlay; for one team's view use --perspective");
    const Batch batch = {
        .ending = ending, .uses_all_cores = true, .names_own_files = chosen.per_round, .run = render_demo};
    return batch_run(&batch, arguments, error);
}

static const OptionGroup render_options = {
    "Options", (const GOptionEntry[]){
                   {"skip-freeze", 0, 0, G_OPTION_ARG_NONE, &chosen.skip_freeze,
                    "Leave out each round's freeze time", NULL},
                   {"per-round", 0, 0, G_OPTION_ARG_NONE, &chosen.per_round,
                    "One file for each live round: OUT-r01.mp4 and so on", NULL},
                   {"format", 0, 0, G_OPTION_ARG_FILENAME, &chosen.format,
                    "The kind of file, where -o does not name one (mp4)", "mp4|mkv|mov|webm|gif"},
                   {"overlay", 0, 0, G_OPTION_ARG_NONE, &chosen.overlay,
                    "Play one side's rounds at once, from all the demos", NULL},
                   {"team", 0, 0, G_OPTION_ARG_FILENAME, &chosen.team,
                    "With --overlay: only this team's rounds", "NAME"},
                   {"side", 0, 0, G_OPTION_ARG_FILENAME, &chosen.side, "With --overlay: the side", SIDES},
                   G_OPTION_ENTRY_NULL}};

const Command render_command = {
    .name = "render",
    .arguments = "DEMO... [-o OUT]",
    .summary = "Make a radar video",
    .details = "The ending of OUT chooses the kind of file: .mp4, .mkv, .mov, .webm or .gif. A folder, an "
               "archive or "
               "several demos make a batch.",
    .examples = "# The live rounds of a match\n"
                "demradar render match.dem -o match.mp4\n"
                "# Two rounds as the in-game radar of one player\n"
                "demradar render match.dem --rounds 2-3 --view follow --follow Juno --rotate -o juno.mp4\n"
                "# A layer for OBS or an editor\n"
                "demradar render match.dem --rounds 1 --transparent --hud none --size 720x720 -o radar.mov\n"
                "# All of one team's Terrorist rounds at once\n"
                "demradar render match.dem --overlay --team SOUTH --side t -o habits.mp4\n",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .groups = {&render_options, &selection_options, &picture_options, &map_options, &video_options,
               &demo_options, &game_options, &output_options},
    .run = run,
};
