#include "cli/open_library.h"

#include "cli/demo_search.h"
#include "cli/flags.h"
#include "cli/message.h"
#include "cli/ticked_rounds.h"
#include "cli/version.h"

const OptionGroup library_options = {
    .title = "The index",
    .options = (const Option[]){{"index", "FILE",
                                 "Keep the index in this file. The index remembers what is in your demos, so "
                                 "each is read only once. The default is a file in your cache folder.",
                                 TEXT_IN(index_path)},
                                {0}}};

static bool check_has_demos(const char *const *paths, const Library *library, GError **error)
{
    return library_matches(library)->len > 0 ||
           (library_unread(library) == 0 && fail_without_demos(paths, error));
}

static bool check_match_options(const MatchOptions *match, const GPtrArray *matches, GError **error)
{
    return matches->len == 1 || !(match->live || match->has_start_score) ||
           fail(error, FAULT_USAGE,
                "--live and --start-score describe one demo, but you gave %u. Leave them out, or give only "
                "that demo.",
                matches->len);
}

static void warn_of_doubts(const GPtrArray *matches)
{
    const LibraryDemo *first = NULL;
    guint count = 0;
    for (guint i = 0; i < matches->len; i++) {
        const LibraryDemo *demo = matches->pdata[i];
        if (*demo->doubts && count++ == 0)
            first = demo;
    }
    if (count == 1)
        message_warning("It is not certain which rounds of %s count. To check, " REMEDY_SEE_ROUNDS ".",
                        first->path);
    else if (count > 1)
        message_warning(
            "In %u demos, such as %s, it is not certain which rounds count. To check, " REMEDY_SEE_ROUNDS ".",
            count, first->path);
}

static char *ticked_rounds(const char *content, void *context G_GNUC_UNUSED)
{
    return g_strdup(ticked_rounds_of(content));
}

/* Completes `options` from the settings. */
static Library *index_demos(const Settings *settings, const char *const *paths, LibraryOptions options,
                            GError **error)
{
    options.release = DEMRADAR_VERSION;
    options.replay = settings->replay;
    options.live_rounds = settings->replay.match.live ? NULL : ticked_rounds;
    g_autoptr(Library) library = ticked_rounds_load(error) ? library_open(paths, &options, error) : NULL;
    return library && check_has_demos(paths, library, error) ? g_steal_pointer(&library) : NULL;
}

Library *open_library(const Settings *settings, Scouting *scouting, GError **error)
{
    if (settings->join) {
        fail(error, FAULT_USAGE, "This command reads each demo by itself. Leave out --join.");
        return NULL;
    }
    const LibraryOptions options = {.index_path = settings->index_path, .scouting = scouting};
    g_autoptr(Library) library = index_demos(settings, settings->arguments, options, error);
    if (!library || !check_match_options(&settings->replay.match, library_matches(library), error))
        return NULL;
    warn_of_doubts(library_matches(library));
    return g_steal_pointer(&library);
}

Library *open_library_for_names(const Settings *settings, const char *const *demos, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Library *library = index_demos(settings, demos, (LibraryOptions){0}, &cause);
    if (g_error_matches(cause, DEMRADAR_ERROR, FAULT_OUTPUT))
        return index_demos(settings, demos, (LibraryOptions){.is_temporary = true}, error);
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return library;
}
