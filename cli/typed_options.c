#include "cli/typed_options.h"

#include <string.h>

typedef struct {
    const GOptionEntry *entry;
    GPtrArray *values; /* of char *; "" for a flag */
} TypedOption;

static void typed_option_clear(gpointer data)
{
    g_ptr_array_unref(((TypedOption *)data)->values);
}

/* `name` is "--output" or "-o". */
static gboolean note_value(const char *name, const char *value, gpointer data, G_GNUC_UNUSED GError **error)
{
    const GArray *options = data;
    for (guint i = 0; i < options->len; i++) {
        const TypedOption *option = &g_array_index(options, TypedOption, i);
        if (name[1] == '-' ? strcmp(name + 2, option->entry->long_name) == 0
                           : name[1] == option->entry->short_name)
            g_ptr_array_add(option->values, g_strdup(value ? value : ""));
    }
    return TRUE;
}

/* Of TypedOption: one for each option of the command, in the order of its help. */
static GArray *collect(const Command *command, char **words)
{
    GArray *options = g_array_new(FALSE, FALSE, sizeof(TypedOption));
    g_array_set_clear_func(options, typed_option_clear);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, g_option_group_new(NULL, NULL, NULL, options, NULL));
    for (const OptionGroup *const *group = command->groups; *group; group++) {
        for (const GOptionEntry *entry = (*group)->entries; entry->long_name; entry++) {
            const TypedOption option = {entry, g_ptr_array_new_with_free_func(g_free)};
            g_array_append_val(options, option);
            const bool is_flag = entry->arg == G_OPTION_ARG_NONE || entry->flags & G_OPTION_FLAG_NO_ARG;
            const GOptionEntry noting[] = {{entry->long_name, entry->short_name,
                                            is_flag ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
                                            G_OPTION_ARG_CALLBACK, note_value, NULL, NULL},
                                           G_OPTION_ENTRY_NULL};
            g_option_context_add_main_entries(context, noting, NULL);
        }
    }
    g_auto(GStrv) copy = g_strdupv(words);
    g_option_context_parse_strv(context, &copy, NULL);
    return options;
}

/* An option with a reader of its own adds up, or is a setting that a later value overrides. */
static bool has_one_value(const TypedOption *option, GError **error)
{
    if (option->entry->arg != G_OPTION_ARG_FILENAME && option->entry->arg != G_OPTION_ARG_STRING)
        return true;
    char **values = (char **)option->values->pdata;
    for (guint i = 1; i < option->values->len; i++)
        if (strcmp(values[0], values[i]) != 0)
            return fail(error, FAULT_USAGE, "--%s takes one value, not both \"%s\" and \"%s\"",
                        option->entry->long_name, values[0], values[i]);
    return true;
}

static bool is_given(const GArray *options, const char *name)
{
    for (guint i = 0; i < options->len; i++) {
        const TypedOption *option = &g_array_index(options, TypedOption, i);
        if (strcmp(option->entry->long_name, name) == 0)
            return option->values->len > 0;
    }
    return false;
}

/* The game folders count by the files found in them. A round's own file is the same whichever others are
 * made. */
static bool shapes_result(const GArray *options, const char *name)
{
    static const char *const IDLE[] = {"output", "force", "threads", "game", NULL};
    return !g_strv_contains(IDLE, name) && !(strcmp(name, "rounds") == 0 && is_given(options, "per-round"));
}

bool typed_options_check(const Command *command, char **words, Digest *digest, GError **error)
{
    g_autoptr(GArray) options = collect(command, words);
    digest_add_text(digest, command->name);
    for (guint i = 0; i < options->len; i++) {
        const TypedOption *option = &g_array_index(options, TypedOption, i);
        if (!has_one_value(option, error))
            return false;
        for (guint n = 0; shapes_result(options, option->entry->long_name) && n < option->values->len; n++) {
            digest_add_text(digest, option->entry->long_name);
            digest_add_text(digest, option->values->pdata[n]);
        }
    }
    return true;
}
