#include "cli/batch.h"

#include "base/output.h"
#include "cli/demo_search.h"
#include "cli/message.h"
#include "cli/options.h"
#include "cli/origin.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const Batch *batch;
    const GPtrArray *found;
    atomic_uint next, written, skipped, failed;
} Queue;

static bool is_folder(const char *path)
{
    return path && (g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static char *path_in_output_folder(const char *name, const char *ending)
{
    g_autofree char *file = g_strconcat(name, ending, NULL);
    return g_build_filename(shared.output ? shared.output : "", file, NULL);
}

char *batch_lone_output(const char *name, const char *ending, GError **error)
{
    if (shared.output && !is_folder(shared.output))
        return g_strdup(shared.output);
    return !shared.output || output_make_folder(shared.output, error) ? path_in_output_folder(name, ending)
                                                                      : NULL;
}

bool batch_announce(const char *path)
{
    if (!output_is_standard(path) && g_strcmp0(path, shared.output) != 0)
        message_note("Wrote %s", path);
    return true;
}

static bool run_alone(const Batch *batch, const Found *found, GError **error)
{
    const FoundDemo *first = found->demos->pdata[0];
    g_autofree char *output = shared.output || !batch->prints
                                  ? batch_lone_output(first->name, batch->ending, error)
                                  : g_strdup("-");
    if (!output || (!batch->names_own_files && !output_check(output, shared.force, error)))
        return false;
    g_auto(GStrv) demos = found_paths(found);
    G_GNUC_UNUSED g_autoptr(Origin) origin = batch->names_own_files ? origin_begin() : NULL;
    return batch->run(&(Job){.demos = (const char *const *)demos, .output = output}, error) &&
           (batch->names_own_files || batch_announce(output)) && found->unread == 0;
}

static bool write_output(const Batch *batch, const FoundDemo *demo, const char *output, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output);
    const char *const demos[] = {demo->path, NULL};
    G_GNUC_UNUSED g_autoptr(Origin) origin = origin_begin();
    return output_make_folder(folder, error) &&
           (batch->names_own_files || output_check(output, shared.force, error)) &&
           batch->run(&(Job){.demos = demos, .output = output}, error);
}

static void take_turn(Queue *queue, const FoundDemo *demo)
{
    g_autofree char *output = path_in_output_folder(demo->name, queue->batch->ending);
    g_autoptr(GError) error = NULL;
    message_set_subject(demo->path);
    const bool stays =
        !shared.force && !queue->batch->names_own_files && g_file_test(output, G_FILE_TEST_IS_REGULAR);
    if (stays && origin_matches_demo(output, demo->path, &error)) {
        message_note("skipped, as %s is up to date", output);
        queue->skipped++;
    } else if (!stays && write_output(queue->batch, demo, output, &error)) {
        message_note("done");
        queue->written++;
    } else if (!cancelled(NULL)) {
        message_error("%s", error ? error->message : "failed");
        queue->failed++;
    }
    message_set_subject(NULL);
}

static void *work(void *data)
{
    Queue *queue = data;
    for (guint i; (i = queue->next++) < queue->found->len && !cancelled(NULL);) {
        take_turn(queue, queue->found->pdata[i]);
        if (!queue->batch->uses_all_cores)
            progress_show(queue->written + queue->skipped + queue->failed, queue->found->len);
    }
    return NULL;
}

/* "-o all.mp4" with several demos is a mistake that would otherwise make a folder of that name. */
static bool check_output_folder(guint demo_count, GError **error)
{
    const char *path = shared.output;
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

static bool run_all(const Batch *batch, const Found *found, GError **error)
{
    const guint count = found->demos->len + found->unread;
    if (!check_output_folder(count, error))
        return false;
    Queue queue = {.batch = batch, .found = found->demos};
    const int wanted = batch->uses_all_cores ? 1 : MIN(shared.threads, (int)found->demos->len);
    g_autofree pthread_t *helpers = g_new(pthread_t, wanted);
    int started = 0;
    while (started < wanted - 1 && pthread_create(&helpers[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    const guint failed = queue.failed + found->unread;
    message_note("%u demo%s: %u written, %u skipped, %u failed", count, count == 1 ? "" : "s",
                 atomic_load(&queue.written), atomic_load(&queue.skipped), failed);
    return !cancelled(error) && failed == 0;
}

bool batch_run(const Batch *batch, const char *const *paths, GError **error)
{
    g_auto(Found) found = {0};
    if (!demo_search(paths, &found, error))
        return false;
    if (shared.join)
        found_drop_copies(&found);
    const bool one_file = found.demos->len == 1 && !paths[1] && !g_file_test(paths[0], G_FILE_TEST_IS_DIR);
    return one_file || shared.join ? run_alone(batch, &found, error) : run_all(batch, &found, error);
}
