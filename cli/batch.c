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
    const GPtrArray *found;
    atomic_uint written, skipped, failed;
} Queue;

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

char *batch_lone_output(const Settings *settings, const char *name, const char *ending, GError **error)
{
    if (settings->output && !is_folder(settings->output))
        return g_strdup(settings->output);
    return !settings->output || output_make_folder(settings->output, error)
               ? path_in_output_folder(settings, name, ending)
               : NULL;
}

bool batch_announce(const Settings *settings, const char *path)
{
    if (!output_is_standard(path) && g_strcmp0(path, settings->output) != 0)
        message_note("Wrote %s", path);
    return true;
}

static bool run_alone(const Settings *settings, const Batch *batch, const Found *found, GError **error)
{
    const FoundDemo *first = found->demos->pdata[0];
    g_autofree char *output = settings->output || !batch->prints
                                  ? batch_lone_output(settings, first->name, batch->ending, error)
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

static void take_turn(Queue *queue, const FoundDemo *demo)
{
    const Settings *settings = queue->settings;
    g_autofree char *output = path_in_output_folder(settings, demo->name, queue->batch->ending);
    g_autoptr(GError) error = NULL;
    message_set_subject(demo->path);
    const bool stays =
        !settings->force && !queue->batch->names_own_files && g_file_test(output, G_FILE_TEST_IS_REGULAR);
    if (stays && origin_matches_demo(settings, output, demo->path, &error)) {
        message_note("skipped, as %s is up to date", output);
        queue->skipped++;
    } else if (!stays && write_output(settings, queue->batch, demo, output, &error)) {
        message_note("done");
        queue->written++;
    } else if (!cancelled(NULL)) {
        message_error("%s", error ? error->message : "failed");
        queue->failed++;
    }
    message_set_subject(NULL);
}

/* Never fails, as a batch goes on past a bad demo. */
static bool take_turn_beside_others(size_t index, void *data, G_GNUC_UNUSED GError **error)
{
    Queue *queue = data;
    take_turn(queue, queue->found->pdata[index]);
    job_report_progress(queue->written + queue->skipped + queue->failed, queue->found->len);
    return true;
}

static void take_turns(Queue *queue)
{
    if (!queue->batch->uses_all_cores) {
        pool_for_each(queue->found->len, take_turn_beside_others, queue, NULL);
        return;
    }
    for (guint i = 0; i < queue->found->len && !cancelled(NULL); i++)
        take_turn(queue, queue->found->pdata[i]);
}

/* "-o all.mp4" with several demos is a mistake that would otherwise make a folder of that name. */
static bool check_output_folder(const Settings *settings, guint demo_count, GError **error)
{
    const char *path = settings->output;
    if (!path || is_folder(path))
        return true;
    if (output_is_standard(path) || g_file_test(path, G_FILE_TEST_EXISTS) ||
        g_regex_match_simple("\\.(mp4|mov|mkv|webm|gif|png|html|csv|json)$", path,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return fail(error, FAULT_USAGE,
                    "%u demo%s a batch, so -o must name a folder; --join reads demos as one match",
                    demo_count, demo_count == 1 ? " in a folder makes" : "s make");
    return true;
}

static bool run_all(const Settings *settings, const Batch *batch, const Found *found, GError **error)
{
    const guint count = found->demos->len + found->unread;
    if (!check_output_folder(settings, count, error))
        return false;
    Queue queue = {.settings = settings, .batch = batch, .found = found->demos};
    take_turns(&queue);
    const guint failed = queue.failed + found->unread;
    message_note("%u demo%s: %u written, %u skipped, %u failed", count, count == 1 ? "" : "s",
                 atomic_load(&queue.written), atomic_load(&queue.skipped), failed);
    return !cancelled(error) && failed == 0;
}

static bool names_a_table(const char *path)
{
    return path && !is_folder(path) &&
           g_regex_match_simple("\\.(csv|json)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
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
