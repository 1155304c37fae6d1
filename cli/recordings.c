#include "cli/recordings.h"

#include "base/input.h"
#include "base/job.h"
#include "cli/batch.h"
#include "cli/message.h"
#include "cli/open_library.h"
#include "demo/files.h"
#include "library/search.h"

bool recordings_find(const Settings *settings, Recordings *recordings, GError **error)
{
    g_auto(Found) found = {0};
    if (!demo_search(settings->arguments, settings->join, &found, error))
        return false;
    found_drop_copies(&found);
    *recordings = (Recordings){.list = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                               .unread = found.unread};
    g_auto(GStrv) demos = found_paths(&found);
    if (settings->join)
        g_ptr_array_add(recordings->list, g_strdupv(demos));
    for (char **demo = demos; !settings->join && *demo; demo++)
        g_ptr_array_add(recordings->list, g_strdupv((char *[]){*demo, NULL}));
    return true;
}

void recordings_clear(Recordings *recordings)
{
    g_clear_pointer(&recordings->list, g_ptr_array_unref);
    g_clear_pointer(&recordings->subjects, g_array_unref);
    g_clear_pointer(&recordings->maps_near, g_ptr_array_unref);
}

static void keep_demos_with(const Library *library, MomentFilter filter, FilterSubjects everywhere,
                            Recordings *recordings)
{
    const GPtrArray *demos = library_matches(library);
    filter.map = NULL; /* the commands have their own messages about maps */
    recordings->subjects = g_array_new(false, false, sizeof(FilterSubjects));
    recordings->unread += library_unread(library);
    g_ptr_array_set_size(recordings->list, 0);
    for (guint i = 0; i < demos->len; i++) {
        const LibraryDemo *demo = demos->pdata[i];
        FilterSubjects here;
        if (!library_subjects_in(demo, &filter, everywhere, &here))
            continue;
        g_ptr_array_add(recordings->list, g_strdupv((char *[]){(char *)demo->path, NULL}));
        g_array_append_val(recordings->subjects, here);
    }
}

static const char *path_at(const Recordings *recordings, guint index)
{
    return *(char **)recordings->list->pdata[index];
}

/* The library reads a demo before the command does, and a pipe gives its bytes only once. */
static bool can_be_indexed(const Recordings *recordings)
{
    for (guint i = 0; i < recordings->list->len; i++)
        if (input_is_pipe(path_at(recordings, i)))
            return false;
    return true;
}

bool recordings_keep_named(const Settings *settings, const MomentFilter *filter, Recordings *recordings,
                           GError **error)
{
    const bool names_someone = filter->team || filter->player || filter->victim;
    if (recordings->list->len == 1 || !names_someone || !can_be_indexed(recordings))
        return true;
    g_auto(GStrv) paths = g_new0(char *, recordings->list->len + 1);
    for (guint i = 0; i < recordings->list->len; i++)
        paths[i] = g_strdup(path_at(recordings, i));
    g_autoptr(Library) library = open_library_for_names(settings, (const char *const *)paths, error);
    FilterSubjects everywhere;
    if (!library || !library_find_subjects(library, filter, &everywhere, error))
        return false;
    keep_demos_with(library, *filter, everywhere, recordings);
    return recordings->list->len > 0 ||
           fail(error, FAULT_INPUT,
                "No demo has all the players and teams that you named. Leave one of the names out.");
}

bool recordings_find_subjects(const Recordings *recordings, const MomentFilter *filter, const Match *match,
                              FilterSubjects *subjects, GError **error)
{
    if (!recordings->subjects)
        return filter_find_subjects(filter, match, subjects, error);
    *subjects = g_array_index(recordings->subjects, FilterSubjects, recordings->current);
    return MAX(subjects->player, subjects->victim) < (int)match->player_count ||
           fail(error, FAULT_INPUT, "The demo changed while it was being used. Try again.");
}

bool recordings_begin(Recordings *recordings, guint index)
{
    const GPtrArray *list = recordings->list;
    recordings->current = index;
    if (list->len > 1)
        job_report_progress(index, list->len);
    if (list->len > 1 && index < list->len)
        message_set_subject(path_at(recordings, index));
    return index < list->len;
}

/* One demo of a folder stands for all in it. */
static void add_if_in_new_folder(GPtrArray *demos, GHashTable *folders, const char *demo)
{
    if (g_hash_table_add(folders, g_path_get_dirname(demo)))
        g_ptr_array_add(demos, (gpointer)demo);
}

const char *const *recordings_maps_near(Recordings *recordings, const Stage *drawn)
{
    if (recordings->list->len == 1)
        return NULL;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_clear_pointer(&recordings->maps_near, g_ptr_array_unref);
    GPtrArray *demos = recordings->maps_near = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    if (drawn)
        add_if_in_new_folder(demos, folders, drawn->found_near);
    add_if_in_new_folder(demos, folders, path_at(recordings, recordings->current));
    for (guint i = 0; !drawn && i < recordings->list->len; i++)
        add_if_in_new_folder(demos, folders, path_at(recordings, i));
    return (const char *const *)demos->pdata;
}

bool recordings_skip_unreadable(Recordings *recordings, GError *cause, GError **error)
{
    const bool is_bad_demo = cause->code == FAULT_INPUT || cause->code == FAULT_LIMIT;
    if (!is_bad_demo || recordings->list->len == 1) {
        g_propagate_error(error, cause);
        return false;
    }
    message_error("%s", cause->message);
    g_error_free(cause);
    recordings->unread++;
    return true;
}

bool recordings_leave_out(const Recordings *recordings, GError *cause, GError **error)
{
    if (recordings->list->len == 1) {
        g_propagate_error(error, cause);
        return false;
    }
    message_warning("This demo is left out. %s", cause->message);
    g_error_free(cause);
    return true;
}

char *recordings_prepare_output(const Settings *settings, const Recordings *recordings, const char *ending,
                                GError **error)
{
    g_autofree char *stem = demo_stem(path_at(recordings, 0));
    return batch_prepare_output(settings, stem, ending, error);
}

bool recordings_finish(const Settings *settings, const Recordings *recordings, const char *output,
                       GError **error)
{
    batch_announce(settings, output);
    return batch_check_complete(recordings->unread, error);
}
