/* Options that several commands share. A command lists the groups it takes, and reads `shared`. */
#pragma once

#include "analysis/match/spans.h"
#include "analysis/replay.h"
#include "cli/command.h"
#include "render/map/art.h"

typedef struct {
    ReplayOptions replay;
    SpanOptions spans;
    bool join;
    const char *output; /* NULL if not given */
    gboolean force;
    int threads; /* at least 1 */
    MapMode map_mode;
    bool smoothing;
    int width, height; /* 1920x1080 unless `has_size` */
    bool has_size;
    const char *digest; /* of the options that shape a result, and of the files that they name */
} SharedOptions;

/* Filled before the command runs, and read-only from then on. */
extern SharedOptions shared;

extern const OptionGroup game_options;      /* --game, --corrections */
extern const OptionGroup demo_options;      /* --join, --team-names, --live, --name-encoding and the like */
extern const OptionGroup selection_options; /* --rounds, --from, --to, --all */
extern const OptionGroup output_options;    /* -o, --force, --threads */
extern const OptionGroup map_options;       /* --map-mode, --smoothing, --size */

/* Fails unless the folders and the corrections that were named can be used. Adds the latter to `digest`. */
bool game_options_check(Digest *digest, GError **error);

/* Whether results are to be JSON: by the command's own flag, or by the ending of the file -o. */
bool option_wants_json(bool flag);

/* These read an option's text, or fail with FAULT_USAGE. A NULL `text` leaves the result as it is. */

/* `choices` is "full|minimal|none", in the order of the enum; use it as the arg_description too. */
bool option_choice(const char *option, const char *text, const char *choices, int *index, GError **error);
bool option_number(const char *option, const char *text, double least, double most, double *number,
                   GError **error);
bool option_integer(const char *option, const char *text, int least, int most, int *number, GError **error);

/* Begins a function for G_OPTION_ARG_CALLBACK, which gets `option`, `text` and `error`. */
#define OPTION_READER(name)                                                                \
    static gboolean name(G_GNUC_UNUSED const char *option, G_GNUC_UNUSED const char *text, \
                         G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error)
