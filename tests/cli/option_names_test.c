#include "cli/command.h"

#include <criterion/criterion.h>

/* GLib would give the word to both, and the word after it to the second. */
Test(option_names, no_command_has_two_options_of_one_name)
{
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        for (const OptionGroup *const *group = (*command)->groups; *group; group++)
            for (const Option *option = (*group)->options; option->name; option++)
                cr_expect(g_hash_table_add(names, (char *)option->name), "%s --%s", (*command)->name,
                          option->name);
    }
}
