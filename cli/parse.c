#include "cli/parse.h"

#include "base/platform.h"
#include "cli/options.h"
#include "cli/picture.h"
#include "cli/radar.h"
#include "cli/spelling.h"
#include "demo/files.h"

#include <string.h>

typedef struct {
    const Option *option;
    const char *text; /* "" for a flag */
} OptionUse;

typedef struct {
    const Command *command;
    Settings *settings;
    GPtrArray *options;   /* of const Option *: the command's, in the order of its help */
    GArray *uses;         /* of OptionUse, as typed */
    GPtrArray *arguments; /* of const char *, which the settings keep */
} Parser;

/* A lone dash is an argument: it stands for standard input. */
static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

/* The word without its "=value". Newly allocated. */
static char *flag_of(const char *word)
{
    return g_strndup(word, strcspn(word, "="));
}

/* `word` is written like "--output", "--output=a.png" or "-o". NULL if it is none of the command's. */
static const Option *find_option(const Parser *parser, const char *word)
{
    g_autofree char *flag = flag_of(word);
    if (g_str_has_prefix(flag, "--"))
        return command_find_option(parser->command, flag + 2);
    for (guint i = 0; is_flag(flag) && !flag[2] && i < parser->options->len; i++) {
        const Option *option = parser->options->pdata[i];
        if (option->letter == flag[1])
            return option;
    }
    return NULL;
}

/* "render, frame", or "" if no command has it. Newly allocated. */
static char *commands_with_option(const char *name)
{
    GString *names = g_string_new(NULL);
    for (const Command *const *command = ALL_COMMANDS; *command; command++)
        if (command_find_option(*command, name))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*command)->name);
    return g_string_free(names, FALSE);
}

static bool refuse_flag(const Parser *parser, const char *flag, GError **error)
{
    const char *command = parser->command->name, *name = flag + strspn(flag, "-");
    SpellingGuess guess = {.typed = name};
    for (guint i = 0; i < parser->options->len; i++)
        spelling_consider(&guess, ((const Option *)parser->options->pdata[i])->name);
    g_autofree char *others = commands_with_option(name);
    if (*others && !command_find_option(parser->command, name))
        return fail(error, FAULT_USAGE, "The command %s has no option %s. It is an option of %s.", command,
                    flag, others);
    if (guess.best)
        return fail(error, FAULT_USAGE, "The command %s has no option %s. Did you mean --%s?", command, flag,
                    guess.best);
    return fail(error, FAULT_USAGE, "The command %s has no option %s.", command, flag);
}

/* Paths and players' names may be any bytes. `text` is NULL if the user gave none. */
static bool check_value(const Option *option, const char *flag, const char *text, GError **error)
{
    if (option->kind == OPTION_FLAG)
        return !text || fail(error, FAULT_USAGE, "%s takes no value. Write it alone, or leave it out.", flag);
    if (!text)
        return fail(error, FAULT_USAGE, "%s needs a value after it: %s %s.", flag, flag, option->value_name);
    return option->kind == OPTION_TEXT || option->kind == OPTION_LIST || g_utf8_validate(text, -1, NULL) ||
           fail(error, FAULT_USAGE,
                "The text after %s is not in UTF-8. Set your terminal to UTF-8, and type it again.", flag);
}

/* Reads "--name", "--name=value" or "--name value", and leaves `*word` at the last word that it took. Another
 * option is never taken for a value, so that "-o --force" writes no file of that name. */
static bool read_option(Parser *parser, const char *const **word, GError **error)
{
    const char *equals = strchr(**word, '='), *next = (*word)[1];
    g_autofree char *flag = flag_of(**word);
    const Option *option = find_option(parser, flag);
    if (!option)
        return refuse_flag(parser, flag, error);
    const char *text = equals ? equals + 1 : NULL;
    if (!text && option->kind != OPTION_FLAG && next && !find_option(parser, next))
        text = *++*word;
    if (!check_value(option, flag, text, error))
        return false;
    const OptionUse use = {option, settings_keep(parser->settings, g_strdup(text ? text : ""))};
    g_array_append_val(parser->uses, use);
    return option_apply(option, use.text, parser->settings, error);
}

static void add_argument(Parser *parser, const char *word)
{
    g_autofree char **expanded = platform_expand_wildcards(word);
    for (char **argument = expanded; *argument; argument++)
        g_ptr_array_add(parser->arguments, settings_keep(parser->settings, *argument));
}

/* After "--", every word is an argument. GOption is not used, as its refusals cannot be put in our words. */
static bool read_words(Parser *parser, const char *const *word, GError **error)
{
    for (bool past_divider = false; *word; word++) {
        if (!**word)
            return fail(error, FAULT_USAGE,
                        "One of the names is empty. Write the name of a file or a folder there.");
        if (past_divider || !is_flag(*word))
            add_argument(parser, *word);
        else if (g_str_equal(*word, "--"))
            past_divider = true;
        else if (!read_option(parser, &word, error))
            return false;
    }
    return true;
}

static bool check_argument_count(const Command *command, const GPtrArray *arguments, GError **error)
{
    if ((int)arguments->len < command->least_arguments)
        return fail(error, FAULT_USAGE, "Something is missing. Write the command like this: demradar %s %s",
                    command->name, command->arguments);
    return (int)arguments->len <= command->most_arguments ||
           fail(error, FAULT_USAGE,
                "\"%s\" is one word too many for \"demradar %s %s\". Put quotation marks around a name that "
                "has spaces.",
                (const char *)arguments->pdata[command->most_arguments], command->name, command->arguments);
}

/* A wildcard brings in other files too, and a batch goes on past those. So one that exists counts only
 * after a single demo. */
static bool looks_like_output(const char *path, bool follows_only_demo)
{
    if (!path_has_ending(path, RESULT_FORMATS))
        return false;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    return follows_only_demo && g_file_test(path, G_FILE_TEST_IS_REGULAR) && !demo_content_fits(path);
}

/* Otherwise "render match.dem out.mp4" would make the whole video under another name, and then fail. */
static bool check_forgotten_output(const Parser *parser, GError **error)
{
    const GPtrArray *arguments = parser->arguments;
    if (parser->settings->output || parser->command->most_arguments != ANY_NUMBER ||
        !command_find_option(parser->command, "output"))
        return true;
    for (guint i = 1; i < arguments->len; i++) {
        const char *path = arguments->pdata[i];
        if (looks_like_output(path, arguments->len == 2))
            return fail(error, FAULT_USAGE,
                        "%s is not a demo. To save the result under that name, write -o before it. Otherwise "
                        "leave it out.",
                        path);
    }
    return true;
}

/* --game is left out, because the files that are found there have their own digest. With --per-round, a
 * round's file is the same whichever other rounds are made. */
static bool shapes_result(const Settings *settings, const Option *option)
{
    static const char *const WITHOUT_EFFECT[] = {"output", "force", "threads", "game", NULL};
    return !g_strv_contains(WITHOUT_EFFECT, option->name) &&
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
    g_autoptr(GPtrArray) options = command_options(command);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(OptionUse));
    Parser parser = {command, settings, options, uses, arguments};
    if (!read_words(&parser, words + 1, error) || !check_argument_count(command, arguments, error) ||
        !check_forgotten_output(&parser, error))
        return NULL;
    settings->arguments = settings_keep(settings, g_ptr_array_free(g_steal_pointer(&arguments), FALSE));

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
