#include "cli/parse.h"

#include "base/platform.h"
#include "cli/options.h"
#include "cli/picture.h"
#include "cli/radar.h"

#include <string.h>

typedef struct {
    const Option *option;
    const char *text; /* "" for a flag */
} OptionUse;

typedef struct {
    Settings *settings;
    GPtrArray *options; /* of const Option *: the command's, in the order of its help */
    GArray *uses;       /* of OptionUse, as typed */
} Parser;

/* `flag` is "--output" or "-o", and one of the command's. */
static const Option *find_option(const Parser *parser, const char *flag)
{
    for (guint i = 0;; i++) {
        const Option *option = parser->options->pdata[i];
        if (flag[1] == '-' ? strcmp(flag + 2, option->name) == 0 : flag[1] == option->letter)
            return option;
    }
}

static gboolean take_use(const char *flag, const char *text, gpointer data, GError **error)
{
    const Parser *parser = data;
    const OptionUse use = {find_option(parser, flag),
                           settings_keep(parser->settings, g_strdup(text ? text : ""))};
    g_array_append_val(parser->uses, use);
    return option_apply(use.option, use.text, parser->settings, error);
}

/* Paths and players' names may be any bytes. GLib refuses other text that is not UTF-8. */
static GOptionFlags glib_flags(OptionKind kind)
{
    if (kind == OPTION_FLAG)
        return G_OPTION_FLAG_NO_ARG;
    return kind == OPTION_TEXT || kind == OPTION_LIST ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NONE;
}

/* Leaves the command's name and its arguments in `words`. */
static bool read_options(Parser *parser, GStrv *words, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, g_option_group_new(NULL, NULL, NULL, parser, NULL));
    for (guint i = 0; i < parser->options->len; i++) {
        const Option *option = parser->options->pdata[i];
        const GOptionEntry entries[] = {{option->name, option->letter, glib_flags(option->kind),
                                         G_OPTION_ARG_CALLBACK, take_use, NULL, NULL},
                                        G_OPTION_ENTRY_NULL};
        g_option_context_add_main_entries(context, entries, NULL);
    }
    g_autoptr(GError) refusal = NULL;
    return g_option_context_parse_strv(context, words, &refusal) ||
           fail(error, FAULT_USAGE, "%s", refusal->message);
}

static void add_argument(GPtrArray *arguments, Settings *settings, const char *word)
{
    g_autofree char **expanded = platform_expand_wildcards(word);
    for (char **argument = expanded; *argument; argument++)
        g_ptr_array_add(arguments, settings_keep(settings, *argument));
}

static bool read_arguments(const Command *command, GStrv words, Settings *settings, GError **error)
{
    GPtrArray *arguments = g_ptr_array_new();
    bool past_divider = false;
    for (; *words; words++) {
        if (!past_divider &&
            strcmp(*words, "--") == 0) /* GLib keeps it before names that begin with a dash */
            past_divider = true;
        else
            add_argument(arguments, settings, *words);
    }
    const int count = (int)arguments->len;
    g_ptr_array_add(arguments, NULL);
    settings->arguments = settings_keep(settings, g_ptr_array_free(arguments, FALSE));
    if (count < command->least_arguments || count > command->most_arguments)
        return fail(error, FAULT_USAGE, "too %s arguments: demradar %s %s",
                    count < command->least_arguments ? "few" : "many", command->name, command->arguments);
    return true;
}

/* The game folders count by the files found in them. A round's own file is the same whichever others are
 * made. */
static bool shapes_result(const Settings *settings, const Option *option)
{
    static const char *const IDLE[] = {"output", "force", "threads", "game", NULL};
    return !g_strv_contains(IDLE, option->name) &&
           !(strcmp(option->name, "rounds") == 0 && settings->video.per_round);
}

/* In the order of the table, so that the order in which they were typed does not count. */
static void digest_options(const Parser *parser, Digest *digest)
{
    for (guint i = 0; i < parser->options->len; i++) {
        for (guint n = 0; n < parser->uses->len; n++) {
            const OptionUse *use = &g_array_index(parser->uses, OptionUse, n);
            if (use->option == parser->options->pdata[i] && shapes_result(parser->settings, use->option)) {
                digest_add_text(digest, use->option->name);
                digest_add_text(digest, use->text);
            }
        }
    }
}

Settings *settings_parse(const Command *command, const char *const *words, GError **error)
{
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    for (const OptionGroup *const *group = command->groups; *group; group++)
        for (const Option *option = (*group)->options; option->name; option++)
            g_ptr_array_add(options, (Option *)option);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(OptionUse));
    Parser parser = {settings, options, uses};
    g_auto(GStrv) rest = g_strdupv((char **)words);
    if (!read_options(&parser, &rest, error) || !read_arguments(command, rest + 1, settings, error))
        return NULL;

    picture_apply_layout(settings);
    g_autoptr(Digest) digest = digest_new();
    digest_add_text(digest, command->name);
    digest_options(&parser, digest);
    if (!selection_options_check(settings, error) || !game_options_check(settings, digest, error) ||
        !picture_options_check(settings, digest, error))
        return NULL;
    settings->digest = settings_keep(settings, digest_finish(digest));
    return g_steal_pointer(&settings);
}
