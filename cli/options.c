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

SharedOptions shared = {.smoothing = true, .width = 1920, .height = 1080};

bool game_options_check(Digest *digest, GError **error)
{
    const char *path = shared.replay.corrections_path;
    if (shared.replay.game_folders && !folders_check(shared.replay.game_folders, error))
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

bool option_wants_json(bool flag)
{
    const char *ending = shared.output ? strrchr(shared.output, '.') : NULL;
    return flag || (ending && g_ascii_strcasecmp(ending, ".json") == 0 &&
                    !g_file_test(shared.output, G_FILE_TEST_IS_DIR));
}

bool option_choice(const char *option, const char *text, const char *choices, int *index, GError **error)
{
    if (!text)
        return true;
    g_auto(GStrv) names = g_strsplit(choices, "|", -1);
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], text) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", names);
    return fail(error, FAULT_USAGE, "%s takes one of %s; not \"%s\"", option, list, text);
}

bool option_number(const char *option, const char *text, double least, double most, double *number,
                   GError **error)
{
    if (!text)
        return true;
    char *end = NULL;
    const double value = g_ascii_strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        return fail(error, FAULT_USAGE, "%s takes a number from %g to %g%s; not \"%s\"", option, least, most,
                    *end == ',' ? ", with a decimal point" : "", text);
    *number = value;
    return true;
}

bool option_integer(const char *option, const char *text, int least, int most, int *number, GError **error)
{
    if (!text)
        return true;
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, least, most, &value, NULL))
        return fail(error, FAULT_USAGE, "%s takes a whole number from %d to %d; not \"%s\"", option, least,
                    most, text);
    *number = (int)value;
    return true;
}

/* Reads two whole numbers with one of `separators` between them. */
static bool read_pair(const char *text, const char *separators, int least, int most, int pair[2])
{
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    return g_strv_length(parts) == 2 &&
           option_integer("", g_strstrip(parts[0]), least, most, &pair[0], NULL) &&
           option_integer("", g_strstrip(parts[1]), least, most, &pair[1], NULL);
}

OPTION_READER(read_join)
{
    shared.join = true;
    return true;
}

OPTION_READER(read_all)
{
    shared.spans.all = true;
    return true;
}

/* A copy that lasts as long as `shared`. */
static const char *keep(const char *text)
{
    return g_intern_string(text);
}

/* An option that takes a list adds to it each time it is given. */
static bool extend_list(const char **list, const char *text)
{
    g_autofree char *longer = *list ? g_strconcat(*list, ",", text, NULL) : g_strdup(text);
    *list = keep(longer);
    return true;
}

OPTION_READER(read_rounds)
{
    return extend_list(&shared.spans.rounds, text);
}

OPTION_READER(read_live)
{
    return extend_list(&shared.replay.match.live, text);
}

/* Sets the range that was typed so far aside, to make room for the next. */
static bool begin_next_range(GError **error)
{
    static TimeRange *finished;
    SpanOptions *spans = &shared.spans;
    if (!spans->from || !spans->to)
        return fail(error, FAULT_USAGE, "write several spans as --from A --to B --from C --to D");
    finished = g_renew(TimeRange, finished, spans->more_range_count + 1);
    finished[spans->more_range_count++] = (TimeRange){spans->from, spans->to};
    spans->more_ranges = finished;
    spans->from = spans->to = NULL;
    return true;
}

static bool read_range_end(const char **end, const char *text, GError **error)
{
    if (*end && !begin_next_range(error))
        return false;
    *end = keep(text);
    return true;
}

OPTION_READER(read_from)
{
    return read_range_end(&shared.spans.from, text, error);
}

OPTION_READER(read_to)
{
    return read_range_end(&shared.spans.to, text, error);
}

OPTION_READER(read_team_names)
{
    static GStrv names; /* kept for as long as `shared` points into it */
    g_strfreev(names);
    names = g_strsplit(text, ",", -1);
    if (g_strv_length(names) != TEAM_COUNT)
        return fail(error, FAULT_USAGE, "%s takes two names with a comma between them; not \"%s\"", option,
                    text);
    for (int team = 0; team < TEAM_COUNT; team++)
        shared.replay.match.team_names[team] = *g_strstrip(names[team]) ? names[team] : NULL;
    return true;
}

OPTION_READER(read_start_score)
{
    shared.replay.match.has_start_score = true;
    return read_pair(text, ":-,", 0, MOST_SCORE, shared.replay.match.start_score) ||
           fail(error, FAULT_USAGE, "%s takes a score such as 9:6; not \"%s\"", option, text);
}

OPTION_READER(read_fuse)
{
    return option_number(option, text, 1, MOST_FUSE_SECONDS, &shared.replay.match.fuse_seconds, error);
}

OPTION_READER(read_threads)
{
    return option_integer(option, text, 1, MOST_THREADS, &shared.threads, error);
}

OPTION_READER(read_map_mode)
{
    int mode = 0;
    const bool known = option_choice(option, text, MAP_MODES, &mode, error);
    shared.map_mode = (MapMode)mode;
    return known;
}

OPTION_READER(read_smoothing)
{
    int state = 0;
    const bool known = option_choice(option, text, SWITCH_STATES, &state, error);
    shared.smoothing = state == 0;
    return known;
}

OPTION_READER(read_size)
{
    int size[2] = {0};
    if (!read_pair(text, "xX", LEAST_FRAME_PIXELS, MOST_FRAME_PIXELS, size))
        return fail(error, FAULT_USAGE,
                    "%s takes a size such as 1280x720, each side from %d to %d; not \"%s\"", option,
                    LEAST_FRAME_PIXELS, MOST_FRAME_PIXELS, text);
    shared.width = size[0];
    shared.height = size[1];
    shared.has_size = true;
    return true;
}

static const GOptionEntry game_entries[] = {
    {"game", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared.replay.game_folders,
     "A Half-Life folder or its cstrike/; repeatable (default: $DEMRADAR_GAME, around the demo, Steam)",
     "DIR"},
    {"corrections", 0, 0, G_OPTION_ARG_FILENAME, &shared.replay.corrections_path,
     "Correct the map's layers with this file", "FILE"},
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry demo_entries[] = {
    {"join", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, read_join,
     "Read the demos as one match, in the order given", NULL},
    {"team-names", 0, 0, G_OPTION_ARG_CALLBACK, read_team_names,
     "Name the teams that start as T and as CT (default: clan tags)", "T,CT"},
    {"start-score", 0, 0, G_OPTION_ARG_CALLBACK, read_start_score, "The score as the recording begins",
     "T:CT"},
    {"live", 0, 0, G_OPTION_ARG_CALLBACK, read_live,
     "Say which rounds count, by the played numbers of info --all", "ROUNDS"},
    {"c4-timer", 0, 0, G_OPTION_ARG_CALLBACK, read_fuse, "The bomb's fuse (default: inferred from the demo)",
     "SECONDS"},
    {"name-encoding", 0, 0, G_OPTION_ARG_STRING, &shared.replay.name_encoding,
     "How an older demo spells names, such as CP1251 (default: UTF-8)", "NAME"},
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry selection_entries[] = {
    {"rounds", 0, 0, G_OPTION_ARG_CALLBACK, read_rounds,
     "Only these rounds: 3,5-7 or pistol (default: the live rounds)", "LIST"},
    {"from", 0, 0, G_OPTION_ARG_CALLBACK, read_from,
     "Start here: 83.5, 1:23.5, or r5+20 for 20 s after round 5's freeze time", "TIME"},
    {"to", 0, 0, G_OPTION_ARG_CALLBACK, read_to, "Stop here; repeat --from and --to for several spans",
     "TIME"},
    {"all", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, read_all, "Keep everything, warm-up too", NULL},
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry output_entries[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &shared.output, "The file to write; in a batch, the folder",
     "PATH"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &shared.force, "Replace files that exist", NULL},
    {"threads", 0, 0, G_OPTION_ARG_CALLBACK, read_threads, "How many cores to use (default: all)", "N"},
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry map_entries[] = {
    {"size", 0, 0, G_OPTION_ARG_CALLBACK, read_size, "The picture's size in pixels, such as 1280x720", "WxH"},
    {"map-mode", 0, 0, G_OPTION_ARG_CALLBACK, read_map_mode, "How the map is drawn (default: textured)",
     MAP_MODES},
    {"smoothing", 0, 0, G_OPTION_ARG_CALLBACK, read_smoothing, "Smooth the map's edges (default: on)",
     SWITCH_STATES},
    G_OPTION_ENTRY_NULL,
};

const OptionGroup game_options = {"Game files", game_entries};
const OptionGroup demo_options = {"Reading the demo", demo_entries};
const OptionGroup selection_options = {"Selection", selection_entries};
const OptionGroup output_options = {"Output", output_entries};
const OptionGroup map_options = {"Map picture", map_entries};
