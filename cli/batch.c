#include "cli/batch.h"

#include "base/output.h"
#include "cli/demo_search.h"
#include "cli/message.h"
#include "cli/options.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const Batch *batch;
    const GPtrArray *found;
    atomic_uint next, written, skipped, failed;
} Queue;

static bool fail_for_lack_of_demos(const char *const *paths, GError **error)
{
    g_autofree char *list = g_strjoinv(", ", (char **)paths);
    return !cancelled(error) && fail(error, FAULT_INPUT, "there is no demo in %s", list);
}

/* NULL-terminated, beyond its length. */
static GPtrArray *paths_of(const GPtrArray *found, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(found->len, g_free, TRUE);
    for (guint i = 0; i < found->len; i++) {
        const FoundDemo *demo = found->pdata[i];
        if (demo->error) {
            g_propagate_error(error, g_error_copy(demo->error));
            return NULL;
        }
        g_ptr_array_add(paths, g_strdup(demo->path));
    }

    return g_steal_pointer(&paths);
}

GPtrArray *batch_find_recordings(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) found = demo_search(paths);
    if (found->len == 0) {
        fail_for_lack_of_demos(paths, error);
        return NULL;
    }
    g_autoptr(GPtrArray) demos = paths_of(found, error);
    if (!demos)
        return NULL;
    GPtrArray *recordings = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    if (shared.join)
        g_ptr_array_add(recordings, g_strdupv((char **)demos->pdata));
    for (guint i = 0; !shared.join && i < demos->len; i++)
        g_ptr_array_add(recordings, g_strdupv((char *[]){demos->pdata[i], NULL}));
    return recordings;
}

bool batch_take(const GPtrArray *recordings, guint index)
{
    if (recordings->len > 1)
        progress_show(index, recordings->len);
    if (recordings->len > 1 && index < recordings->len)
        message_set_subject(*(char **)recordings->pdata[index]);
    return index < recordings->len;
}

static bool is_folder(const char *path)
{
    return path && (g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static char *path_in_output_folder(const char *name, const char *ending)
{
    g_autofree char *file = g_strconcat(name, ending, NULL);
    return g_build_filename(shared.output ? shared.output : "", file, NULL);
}

char *batch_prepare_output(const GPtrArray *recordings, const char *ending, GError **error)
{
    if (is_folder(shared.output) && !output_make_folder(shared.output, error))
        return NULL;
    g_autofree char *stem = demo_stem(*(char **)recordings->pdata[0]);
    g_autofree char *path = shared.output && !is_folder(shared.output) ? g_strdup(shared.output)
                                                                       : path_in_output_folder(stem, ending);
    return output_check(path, shared.force, error) ? g_steal_pointer(&path) : NULL;
}

bool batch_announce(const char *path)
{
    if (!output_is_standard(path) && g_strcmp0(path, shared.output) != 0)
        message_note("Wrote %s", path);
    return true;
}

static bool run_alone(const Batch *batch, const GPtrArray *found, GError **error)
{
    g_autoptr(GPtrArray) demos = paths_of(found, error);
    if (!demos || (is_folder(shared.output) && !output_make_folder(shared.output, error)))
        return false;
    g_autofree char *output = NULL;
    if (shared.output && !is_folder(shared.output))
        output = g_strdup(shared.output);
    else if (shared.output || !batch->prints)
        output = path_in_output_folder(((const FoundDemo *)found->pdata[0])->name, batch->ending);
    if (!batch->names_own_files && !output_check(output, shared.force, error))
        return false;
    return batch->run(&(Job){.demos = (const char *const *)demos->pdata, .output = output}, error) &&
           (batch->names_own_files || batch_announce(output));
}

static bool write_output(const Batch *batch, const FoundDemo *demo, const char *output, GError **error)
{
    if (demo->error) {
        g_propagate_error(error, g_error_copy(demo->error));
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(output);
    const char *const demos[] = {demo->path, NULL};
    return output_make_folder(folder, error) &&
           (batch->names_own_files || output_check(output, shared.force, error)) &&
           batch->run(&(Job){.demos = demos, .output = output}, error);
}

static void take_turn(Queue *queue, const FoundDemo *demo)
{
    g_autofree char *output = path_in_output_folder(demo->name, queue->batch->ending);
    g_autoptr(GError) error = NULL;
    message_set_subject(demo->path);
    if (!shared.force && !queue->batch->names_own_files && g_file_test(output, G_FILE_TEST_IS_REGULAR)) {
        message_note("skipped, as %s exists", output);
        queue->skipped++;
    } else if (write_output(queue->batch, demo, output, &error)) {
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

static bool run_all(const Batch *batch, const GPtrArray *found, GError **error)
{
    if (!check_output_folder(found->len, error))
        return false;
    Queue queue = {.batch = batch, .found = found};
    const int wanted = batch->uses_all_cores ? 1 : MIN(shared.threads, (int)found->len);
    g_autofree pthread_t *helpers = g_new(pthread_t, wanted);
    int started = 0;
    while (started < wanted - 1 && pthread_create(&helpers[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    message_note("%u demo%s: %u written, %u skipped, %u failed", found->len, found->len == 1 ? "" : "s",
                 atomic_load(&queue.written), atomic_load(&queue.skipped), atomic_load(&queue.failed));
    return !cancelled(error) && queue.failed == 0;
}

bool batch_run(const Batch *batch, const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) found = demo_search(paths);
    if (found->len == 0)
        return fail_for_lack_of_demos(paths, error);
    const bool one_file = found->len == 1 && !paths[1] && !g_file_test(paths[0], G_FILE_TEST_IS_DIR);
    return one_file || shared.join ? run_alone(batch, found, error) : run_all(batch, found, error);
}
