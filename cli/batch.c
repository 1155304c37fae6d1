#include "cli/batch.h"

#include "base/job.h"
#include "base/output.h"
#include "base/pool.h"
#include "cli/message.h"
#include "cli/origin.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    const Settings *settings;
    const Batch *batch;
    const GPtrArray *demos; /* of FoundDemo * */
    atomic_uint written, skipped, failed;
} BatchRun;

static bool is_folder(const char *path)
{
    return path && *path &&
           (G_IS_DIR_SEPARATOR(path[strlen(path) - 1]) || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static char *path_in_output_folder(const Settings *settings, const char *name, const char *ending)
{
    g_autofree char *file = g_strconcat(name, ending, NULL);
    return g_build_filename(settings->output ? settings->output : "", file, NULL);
}

/* NULL if the folder -o cannot be made. */
static char *single_output_path(const Settings *settings, const char *name, const char *ending,
                                GError **error)
{
    if (settings->output && !is_folder(settings->output))
        return g_strdup(settings->output);
    return !settings->output || output_make_folder(settings->output, error)
               ? path_in_output_folder(settings, name, ending)
               : NULL;
}

char *batch_prepare_output(const Settings *settings, const char *name, const char *ending, GError **error)
{
    g_autofree char *path = single_output_path(settings, name, ending, error);
    return path && output_check(path, settings->force, error) ? g_steal_pointer(&path) : NULL;
}

bool batch_check_complete(guint faults, GError **error)
{
    return faults == 0 ||
           fail(error, FAULT_INPUT,
                "The result may not be complete, because of the %s above. Correct %s, and try again.",
                faults == 1 ? "error" : "errors", faults == 1 ? "that" : "those");
}

bool batch_announce(const Settings *settings, const char *path)
{
    if (!output_is_standard(path) && g_strcmp0(path, settings->output) != 0)
        message_note("The file %s was written.", path);
    return true;
}

static bool run_alone(const Settings *settings, const Batch *batch, const Found *found, GError **error)
{
    const FoundDemo *first = found->demos->pdata[0];
    g_autofree char *output = settings->output || !batch->prints
                                  ? single_output_path(settings, first->name, batch->ending, error)
                                  : g_strdup("-");
    if (!output || (!batch->names_own_files && !output_check(output, settings->force, error)))
        return false;
    g_auto(GStrv) demos = found_paths(found);
    G_GNUC_UNUSED g_autoptr(Origin) origin = batch->names_own_files ? origin_begin(settings) : NULL;
    return batch->run(
               &(BatchItem){.settings = settings, .demos = (const char *const *)demos, .output = output},
               error) &&
           (batch->names_own_files || batch_announce(settings, output)) && found->unread == 0;
}

static bool write_output(const Settings *settings, const Batch *batch, const FoundDemo *demo,
                         const char *output, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output);
    const char *const demos[] = {demo->path, NULL};
    G_GNUC_UNUSED g_autoptr(Origin) origin = origin_begin(settings);
    return output_make_folder(folder, error) &&
           (batch->names_own_files || output_check(output, settings->force, error)) &&
           batch->run(&(BatchItem){.settings = settings, .demos = demos, .output = output}, error);
}

static void run_demo(BatchRun *run, const FoundDemo *demo)
{
    const Settings *settings = run->settings;
    g_autofree char *output = path_in_output_folder(settings, demo->name, run->batch->ending);
    g_autoptr(GError) error = NULL;
    message_set_subject(demo->path);
    const bool exists =
        !settings->force && !run->batch->names_own_files && g_file_test(output, G_FILE_TEST_IS_REGULAR);
    if (exists && origin_matches_demo(settings, output, demo->path, &error)) {
        message_note("The file %s is already up to date.", output);
        run->skipped++;
    } else if (!exists && write_output(settings, run->batch, demo, output, &error)) {
        if (!run->batch->names_own_files)
            batch_announce(settings, output);
        run->written++;
    } else if (!cancelled(NULL)) {
        if (error)
            message_error("%s", error->message);
        run->failed++;
    }
    message_set_subject(NULL);
}

/* Never fails, as a batch goes on past a bad demo. */
static bool run_demo_in_parallel(size_t index, void *data, G_GNUC_UNUSED GError **error)
{
    BatchRun *run = data;
    run_demo(run, run->demos->pdata[index]);
    job_report_progress(run->written + run->skipped + run->failed, run->demos->len);
    return true;
}

static void run_demos(BatchRun *run)
{
    if (!run->batch->uses_all_cores) {
        pool_for_each(run->demos->len, run_demo_in_parallel, run, NULL);
        return;
    }
    for (guint i = 0; i < run->demos->len && !cancelled(NULL); i++)
        run_demo(run, run->demos->pdata[i]);
}

/* "-o all.mp4" with several demos is a mistake that would otherwise make a folder of that name. */
static bool check_output_folder(const Settings *settings, GError **error)
{
    const char *path = settings->output;
    if (!path || is_folder(path))
        return true;
    if (output_is_standard(path) || g_file_test(path, G_FILE_TEST_EXISTS) ||
        path_has_ending(path, RESULT_FORMATS))
        return fail(error, FAULT_USAGE,
                    "Each demo gets its own result, so -o must name a folder, and not %s. If the demos are "
                    "parts of one match, add --join.",
                    path);
    return true;
}

static bool run_all(const Settings *settings, const Batch *batch, const Found *found, GError **error)
{
    if (!check_output_folder(settings, error))
        return false;
    BatchRun run = {.settings = settings, .batch = batch, .demos = found->demos};
    run_demos(&run);
    const guint failed = run.failed + found->unread;
    message_note("%s: %u written, %u already up to date, %u failed.",
                 cancelled(NULL) ? "Stopped" : "Finished", atomic_load(&run.written),
                 atomic_load(&run.skipped), failed);
    return !cancelled(error) && failed == 0;
}

static bool names_a_table(const char *path)
{
    return path && !is_folder(path) && path_has_ending(path, "csv|json");
}

bool batch_run(const Settings *settings, const Batch *batch, const char *const *paths, GError **error)
{
    g_auto(Found) found = {0};
    if (!demo_search(paths, settings->join, &found, error))
        return false;
    if (settings->join)
        found_drop_copies(&found);
    const bool one_file = found.demos->len == 1 && !paths[1] && !g_file_test(paths[0], G_FILE_TEST_IS_DIR);
    if (!one_file && !settings->join && batch->run_together && names_a_table(settings->output)) {
        found_drop_copies(&found);
        return batch->run_together(settings, &found, error);
    }
    return one_file || settings->join ? run_alone(settings, batch, &found, error)
                                      : run_all(settings, batch, &found, error);
}
