#include "web/app/queue.h"

#include "base/error.h"
#include "base/output.h"
#include "export/json_values.h"
#include "web/app/places.h"

#include <glib/gstdio.h>
#include <pthread.h>
#include <string.h>

enum { QUICK_KEPT_PER_VERB = 20, MESSAGES_MAX = 100 };

typedef enum { STATE_WAITING, STATE_RUNNING, STATE_DONE, STATE_FAILED, STATE_CANCELLED } EntryState;

typedef struct {
    JobSink sink;
    Queue *queue;
    int id;
    Order *order;
    Job *job;
    pthread_t thread;
    char *folder, *printed_path; /* its own, for this run */

    /* Under the queue's lock, as are the order's words. */
    EntryState state;
    int64_t done, total;
    json_t *messages;
    GPtrArray *files; /* of char * */
    char *error;
} Entry;

struct Queue {
    const AppHost *host;
    char *folder;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GPtrArray *entries; /* of Entry *, oldest first */
    int last_id;
};

static bool is_finished(const Entry *entry)
{
    return entry->state > STATE_RUNNING;
}

static void on_message(JobSink *sink, MessageKind kind, const char *text)
{
    static const char *const KINDS[] = {"note", "warning", "error"};
    Entry *entry = (Entry *)sink;
    pthread_mutex_lock(&entry->queue->lock);
    if (json_array_size(entry->messages) == MESSAGES_MAX)
        json_array_remove(entry->messages, 0);
    json_array_append_new(entry->messages,
                          json_pack("{ss so}", "kind", KINDS[kind], "text", text_value(text)));
    pthread_mutex_unlock(&entry->queue->lock);
}

static void on_progress(JobSink *sink, int64_t done, int64_t total)
{
    Entry *entry = (Entry *)sink;
    pthread_mutex_lock(&entry->queue->lock);
    entry->done = done;
    entry->total = total;
    pthread_mutex_unlock(&entry->queue->lock);
}

static void on_file(JobSink *sink, const char *path)
{
    Entry *entry = (Entry *)sink;
    pthread_mutex_lock(&entry->queue->lock);
    g_ptr_array_add(entry->files, g_strdup(path));
    pthread_mutex_unlock(&entry->queue->lock);
}

static bool must_wait(const Entry *entry)
{
    const GPtrArray *entries = entry->queue->entries;
    for (guint i = 0; entry->order->lane == LANE_VIDEO && entries->pdata[i] != entry; i++) {
        const Entry *earlier = entries->pdata[i];
        if (earlier->order->lane == LANE_VIDEO && !is_finished(earlier))
            return !job_is_cancelled(entry->job);
    }
    return false;
}

/* The output is named only now, when the videos before it have taken their names. */
static bool await_turn(Entry *entry, GError **error)
{
    Order *order = entry->order;
    g_autofree char *folder = order->lane == LANE_VIDEO ? places_videos() : g_strdup(entry->folder);
    pthread_mutex_lock(&entry->queue->lock);
    while (must_wait(entry))
        pthread_cond_wait(&entry->queue->changed, &entry->queue->lock);
    entry->state = STATE_RUNNING;
    g_autofree char *output = order->output_name ? places_unused(folder, order->output_name) : NULL;
    if (output)
        order_add_option(order, "output", output);
    pthread_mutex_unlock(&entry->queue->lock);
    return !job_is_cancelled(entry->job) && output_make_folder(folder, error);
}

static void *work(void *data)
{
    Entry *entry = data;
    Queue *queue = entry->queue;
    g_autoptr(GError) error = NULL;
    const bool done = await_turn(entry, &error) &&
                      queue->host->run(entry->job, (const char *const *)entry->order->words->pdata, &error);
    pthread_mutex_lock(&queue->lock);
    entry->state = done ? STATE_DONE : job_is_cancelled(entry->job) ? STATE_CANCELLED : STATE_FAILED;
    entry->error = entry->state == STATE_FAILED && error ? g_strdup(error->message) : NULL;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* Its thread has ended, or never began. */
static void entry_free(Entry *entry)
{
    if (entry->sink.printed)
        fclose(entry->sink.printed);
    places_remove(entry->folder);
    job_free(entry->job);
    order_free(entry->order);
    json_decref(entry->messages);
    g_ptr_array_unref(entry->files);
    g_free(entry->folder);
    g_free(entry->printed_path);
    g_free(entry->error);
    g_free(entry);
}

static Entry *entry_start(Queue *queue, Order *order, GError **error)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.sink = {on_message, on_progress, on_file, NULL},
                     .queue = queue,
                     .id = ++queue->last_id,
                     .order = order,
                     .messages = json_array(),
                     .files = g_ptr_array_new_with_free_func(g_free)};
    entry->folder = g_strdup_printf("%s" G_DIR_SEPARATOR_S "%d", queue->folder, entry->id);
    entry->printed_path = g_build_filename(entry->folder, "printed", NULL);
    entry->sink.printed = output_make_folder(entry->folder, NULL) ? g_fopen(entry->printed_path, "wb") : NULL;
    entry->job = job_new(&entry->sink);
    if (entry->sink.printed && pthread_create(&entry->thread, NULL, work, entry) == 0)
        return entry;
    fail(error, FAULT_OUTPUT, "The job cannot start. Is the disk with %s full?", queue->folder);
    entry_free(entry);
    return NULL;
}

static void drop_finished(Queue *queue, Entry *entry)
{
    g_ptr_array_remove(queue->entries, entry);
    pthread_join(entry->thread, NULL);
    entry_free(entry);
}

/* By verb, so that many stills do not push out a review that is open. */
static void drop_old_results(Queue *queue, const char *verb)
{
    int kept = 0;
    for (guint i = queue->entries->len; i-- > 0;) {
        Entry *entry = queue->entries->pdata[i];
        if (entry->order->lane == LANE_QUICK && g_str_equal(entry->order->words->pdata[0], verb) &&
            ++kept > QUICK_KEPT_PER_VERB && is_finished(entry))
            drop_finished(queue, entry);
    }
}

Queue *queue_new(const AppHost *host, GError **error)
{
    char *folder = g_dir_make_tmp("demradar-XXXXXX", error);
    if (!folder)
        return NULL;
    Queue *queue = g_new(Queue, 1);
    *queue = (Queue){.host = host, .folder = folder, .entries = g_ptr_array_new()};
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    return queue;
}

void queue_free(Queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    for (guint i = 0; i < queue->entries->len; i++)
        job_cancel(((Entry *)queue->entries->pdata[i])->job);
    pthread_cond_broadcast(&queue->changed);
    while (queue->entries->len) {
        Entry *oldest = queue->entries->pdata[0];
        while (!is_finished(oldest))
            pthread_cond_wait(&queue->changed, &queue->lock);
        drop_finished(queue, oldest);
    }
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    places_remove(queue->folder);
    g_ptr_array_unref(queue->entries);
    g_free(queue->folder);
    g_free(queue);
}

int queue_add(Queue *queue, Order *order, GError **error)
{
    pthread_mutex_lock(&queue->lock);
    int unfinished = 0;
    for (guint i = 0; i < queue->entries->len; i++)
        unfinished += !is_finished(queue->entries->pdata[i]);
    Entry *entry = NULL;
    if (unfinished < QUEUE_UNFINISHED_MAX) {
        drop_old_results(queue, order->words->pdata[0]);
        entry = entry_start(queue, order, error);
    } else {
        fail(error, FAULT_LIMIT, "%d jobs are waiting already. Let some finish first.", unfinished);
        order_free(order);
    }
    if (entry)
        g_ptr_array_add(queue->entries, entry);
    const int id = entry ? entry->id : 0;
    pthread_mutex_unlock(&queue->lock);
    return id;
}

static Entry *find_entry(const Queue *queue, int id)
{
    for (guint i = 0; i < queue->entries->len; i++)
        if (((Entry *)queue->entries->pdata[i])->id == id)
            return queue->entries->pdata[i];
    return NULL;
}

static json_t *describe_files(const Entry *entry)
{
    json_t *files = json_array();
    for (guint i = 0; i < entry->files->len; i++) {
        g_autofree char *name = g_path_get_basename(entry->files->pdata[i]);
        g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
        g_autofree char *url = g_strdup_printf("files/%d/%u/%s", entry->id, i, escaped);
        json_array_append_new(files, json_pack("{so so ss}", "name", text_value(name), "path",
                                               text_value(entry->files->pdata[i]), "url", url));
    }
    return files;
}

/* It is the first line that the live radar prints. */
static json_t *describe_address(const Entry *entry)
{
    g_autofree char *printed = NULL;
    if (entry->order->lane != LANE_LIVE || is_finished(entry) ||
        !g_file_get_contents(entry->printed_path, &printed, NULL, NULL) || !strchr(printed, '\n'))
        return json_null();
    return json_stringn(printed, strcspn(printed, "\n"));
}

static json_t *describe_entry(const Entry *entry)
{
    static const char *const STATES[] = {"waiting", "running", "done", "failed", "cancelled"};
    g_autofree char *command = order_command_line(entry->order);
    return json_pack("{si ss ss ss sI sI so so so so so}", "id", entry->id, "verb",
                     (const char *)entry->order->words->pdata[0], "label", entry->order->label, "state",
                     STATES[entry->state], "done", (json_int_t)entry->done, "total", (json_int_t)entry->total,
                     "command", text_value(command), "error", text_value(entry->error), "messages",
                     json_deep_copy(entry->messages), "address", describe_address(entry), "files",
                     describe_files(entry));
}

json_t *queue_describe(Queue *queue, int id, double seconds)
{
    const gint64 until = g_get_real_time() + (gint64)(seconds * G_USEC_PER_SEC);
    const struct timespec deadline = {until / G_USEC_PER_SEC, (long)(until % G_USEC_PER_SEC) * 1000};
    pthread_mutex_lock(&queue->lock);
    while (find_entry(queue, id) && !is_finished(find_entry(queue, id)))
        if (pthread_cond_timedwait(&queue->changed, &queue->lock, &deadline) != 0)
            break;
    const Entry *entry = find_entry(queue, id);
    json_t *description = entry ? describe_entry(entry) : NULL;
    pthread_mutex_unlock(&queue->lock);
    return description;
}

json_t *queue_describe_lasting(Queue *queue)
{
    json_t *list = json_array();
    pthread_mutex_lock(&queue->lock);
    for (guint i = 0; i < queue->entries->len; i++) {
        const Entry *entry = queue->entries->pdata[i];
        if (entry->order->lane != LANE_QUICK)
            json_array_append_new(list, describe_entry(entry));
    }
    pthread_mutex_unlock(&queue->lock);
    return list;
}

void queue_cancel(Queue *queue, int id)
{
    pthread_mutex_lock(&queue->lock);
    const Entry *entry = find_entry(queue, id);
    if (entry)
        job_cancel(entry->job);
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

void queue_forget(Queue *queue, int id)
{
    pthread_mutex_lock(&queue->lock);
    Entry *entry = find_entry(queue, id);
    if (entry && is_finished(entry))
        drop_finished(queue, entry);
    pthread_mutex_unlock(&queue->lock);
}

char *queue_file(Queue *queue, int id, size_t index)
{
    pthread_mutex_lock(&queue->lock);
    const Entry *entry = find_entry(queue, id);
    char *path = entry && index < entry->files->len ? g_strdup(entry->files->pdata[index]) : NULL;
    pthread_mutex_unlock(&queue->lock);
    return path;
}
