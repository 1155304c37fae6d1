#include "cli/options.h"

#include "base/unpack.h"

#include <string.h>

#define MAP_MODES "textured|flat|overview"
#define SWITCH_STATES "on|off"

enum {
    LEAST_FRAME_PIXELS = 64,
    MOST_FRAME_PIXELS = 8192,
    MOST_THREADS = 256,
    MOST_SCORE = 999,
    MOST_FUSE_SECONDS = 600,
    MOST_CORRECTIONS_BYTES = 1 << 20,
};

bool selection_options_check(const Settings *settings, GError **error)
{
    return !(settings->spans.all && settings->spans.rounds) ||
           fail(error, FAULT_USAGE, "--all and --rounds exclude each other");
}

bool game_options_check(const Settings *settings, Digest *digest, GError **error)
{
    const char *path = settings->replay.corrections_path;
    if (settings->replay.game_folders && !folders_check(settings->replay.game_folders, error))
        return false;
    if (!path)
        return true;
    g_autoptr(GBytes) bytes = unpack_all(path, MOST_CORRECTIONS_BYTES, error);
    if (!bytes)
        return false;
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    digest_add(digest, text, size);
    g_autoptr(Corrections) corrections = corrections_parse(path, text, size, error);
    return corrections != NULL;
}

/* Reads two whole numbers with one of `separators` between them. */
static bool read_pair(const char *text, const char *separators, int least, int most, int pair[2])
{
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    return g_strv_length(parts) == 2 &&
           option_integer("", g_strstrip(parts[0]), least, most, &pair[0], NULL) &&
           option_integer("", g_strstrip(parts[1]), least, most, &pair[1], NULL);
}

/* An option that takes a list adds to it each time it is given. */
static bool extend_list(Settings *settings, const char **list, const char *text)
{
    *list = *list ? settings_keep(settings, g_strconcat(*list, ",", text, NULL)) : text;
    return true;
}

static bool read_rounds(Settings *settings, const char *text, G_GNUC_UNUSED GError **error)
{
    return extend_list(settings, &settings->spans.rounds, text);
}

static bool read_live(Settings *settings, const char *text, G_GNUC_UNUSED GError **error)
{
    return extend_list(settings, &settings->replay.match.live, text);
}

/* `end` has one of its two times. It completes the last range, or begins the next once that is whole. */
static bool add_range_end(Settings *settings, TimeRange end, GError **error)
{
    SpanOptions *spans = &settings->spans;
    const size_t count = spans->range_count;
    TimeRange *ranges = settings_keep(settings, g_new0(TimeRange, count + 1));
    for (size_t i = 0; i < count; i++)
        ranges[i] = spans->ranges[i];
    if (count == 0 || (ranges[count - 1].from && ranges[count - 1].to))
        spans->range_count++;
    spans->ranges = ranges;
    TimeRange *last = &ranges[spans->range_count - 1];
    const char **time = end.from ? &last->from : &last->to;
    if (*time)
        return fail(error, FAULT_USAGE, "write several spans as --from A --to B --from C --to D");
    *time = end.from ? end.from : end.to;
    return true;
}

static bool read_from(Settings *settings, const char *text, GError **error)
{
    return add_range_end(settings, (TimeRange){.from = text}, error);
}

static bool read_to(Settings *settings, const char *text, GError **error)
{
    return add_range_end(settings, (TimeRange){.to = text}, error);
}

static bool read_team_names(Settings *settings, const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    if (g_strv_length(names) != TEAM_COUNT)
        return fail(error, FAULT_USAGE, "--team-names takes two names with a comma between them; not \"%s\"",
                    text);
    for (int team = 0; team < TEAM_COUNT; team++)
        settings->replay.match.team_names[team] =
            *g_strstrip(names[team]) ? settings_keep(settings, g_strdup(names[team])) : NULL;
    return true;
}

static bool read_start_score(Settings *settings, const char *text, GError **error)
{
    settings->replay.match.has_start_score = true;
    return read_pair(text, ":-,", 0, MOST_SCORE, settings->replay.match.start_score) ||
           fail(error, FAULT_USAGE, "--start-score takes a score such as 9:6; not \"%s\"", text);
}

static bool read_smoothing(Settings *settings, const char *text, GError **error)
{
    int state = 0;
    const bool known = option_choice("--smoothing", text, SWITCH_STATES, &state, error);
    settings->smoothing = state == 0;
    return known;
}

static bool read_size(Settings *settings, const char *text, GError **error)
{
    int size[2] = {0};
    if (!read_pair(text, "xX", LEAST_FRAME_PIXELS, MOST_FRAME_PIXELS, size))
        return fail(error, FAULT_USAGE,
                    "--size takes a size such as 1280x720, each side from %d to %d; not \"%s\"",
                    LEAST_FRAME_PIXELS, MOST_FRAME_PIXELS, text);
    settings->width = size[0];
    settings->height = size[1];
    settings->has_size = true;
    return true;
}

static const Option game_entries[] = {
    {"game", "DIR",
     "A Half-Life folder or its cstrike/; repeatable (default: $DEMRADAR_GAME, around the demo, Steam)",
     LIST_IN(replay.game_folders)},
    {"corrections", "FILE", "Correct the map's layers with this file", TEXT_IN(replay.corrections_path)},
    {0},
};

static const Option demo_entries[] = {
    {"join", NULL, "Read the demos as one match, in the order given", FLAG_IN(join)},
    {"team-names", "T,CT", "Name the teams that start as T and as CT (default: clan tags)",
     READ_BY(read_team_names)},
    {"start-score", "T:CT", "The score as the recording begins", READ_BY(read_start_score)},
    {"live", "ROUNDS", "Say which rounds count, by the played numbers of info --all", READ_BY(read_live)},
    {"c4-timer", "SECONDS", "The bomb's fuse (default: inferred from the demo)",
     NUMBER_IN(replay.match.fuse_seconds, 1, MOST_FUSE_SECONDS)},
    {"overtime-money", "DOLLARS", "The start money in overtime (default: the smallest usual sum that fits)",
     INTEGER_IN(replay.economy.overtime_money, MONEY_AT_START, MONEY_MAX)},
    {"name-encoding", "NAME", "How an older demo spells names, such as CP1251 (default: UTF-8)",
     TEXT_IN(replay.name_encoding)},
    {0},
};

static const Option selection_entries[] = {
    {"rounds", "LIST", "Only these rounds: 3,5-7 or pistol (default: the live rounds)", READ_BY(read_rounds)},
    {"from", "TIME", "Start here: 83.5, 1:23.5, or r5+20 for 20 s after round 5's freeze time",
     READ_BY(read_from)},
    {"to", "TIME", "Stop here; repeat --from and --to for several spans", READ_BY(read_to)},
    {"all", NULL, "Keep everything, warm-up too", FLAG_IN(spans.all)},
    {0},
};

static const Option output_entries[] = {
    {"output", "PATH", "The file to write; in a batch, the folder", TEXT_IN(output), .letter = 'o'},
    {"force", NULL, "Replace files that exist", FLAG_IN(force)},
    {"threads", "N", "How many cores to use (default: all)", INTEGER_IN(threads, 1, MOST_THREADS)},
    {0},
};

static const Option map_entries[] = {
    {"size", "WxH", "The picture's size in pixels, such as 1280x720", READ_BY(read_size)},
    {"map-mode", MAP_MODES, "How the map is drawn (default: textured)", CHOICE_IN(MapMode, map_mode)},
    {"smoothing", SWITCH_STATES, "Smooth the map's edges (default: on)", READ_BY(read_smoothing)},
    {0},
};

const OptionGroup game_options = {"Game files", game_entries};
const OptionGroup demo_options = {"Reading the demo", demo_entries};
const OptionGroup selection_options = {"Selection", selection_entries};
const OptionGroup output_options = {"Output", output_entries};
const OptionGroup map_options = {"Map picture", map_entries};
