/* Written on pthreads, because ThreadSanitizer cannot see GLib's locks. Tasks are few and long, so one lock
 * and plain lists do. */
#include "base/pool.h"

#include "base/error.h"
#include "base/job.h"
#include "base/platform.h"

#include <pthread.h>
#include <stdatomic.h>

struct Task {
    void (*run)(void *data);
    void *data;
    Job *job;
    int most_workers;   /* for its job, beside the job's own thread */
    const Task *parent; /* which started it; NULL for a job's own thread */
    GList link;         /* in pool.queued, then perhaps in pool.on_workers */
    bool done;
};

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    GQueue queued, on_workers;
    guint workers;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static _Thread_local const Task *running;

static int count_of_job(const GQueue *tasks, const Job *job)
{
    int count = 0;
    for (const GList *link = tasks->head; link; link = link->next)
        count += ((const Task *)link->data)->job == job;
    return count;
}

/* Called with the lock, which it gives up meanwhile. `list`, if any, holds the task while it runs. */
static void run_queued(Task *task, GQueue *list)
{
    g_queue_unlink(&pool.queued, &task->link);
    if (list)
        g_queue_push_tail_link(list, &task->link);
    pthread_mutex_unlock(&pool.lock);

    const Task *outer_task = running;
    Job *outer_job = job_enter(task->job);
    running = task;
    task->run(task->data);
    running = outer_task;
    job_enter(outer_job);

    pthread_mutex_lock(&pool.lock);
    if (list)
        g_queue_unlink(list, &task->link);
    task->done = true;
    pthread_cond_broadcast(&pool.changed);
}

static Task *next_for_worker(void)
{
    for (const GList *link = pool.queued.head; link; link = link->next) {
        Task *task = link->data;
        if (count_of_job(&pool.on_workers, task->job) < task->most_workers)
            return task;
    }
    return NULL;
}

static void *work(G_GNUC_UNUSED void *unused)
{
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        Task *task = next_for_worker();
        if (task)
            run_queued(task, &pool.on_workers);
        else
            pthread_cond_wait(&pool.changed, &pool.lock);
    }
    return NULL;
}

/* The pool fills the cores that a job's own thread leaves, and grows past them only for a job that asks. */
static bool needs_another_worker(const Task *task)
{
    const int of_job = count_of_job(&pool.queued, task->job) + count_of_job(&pool.on_workers, task->job);
    const bool has_idle_worker = pool.queued.length + pool.on_workers.length <= pool.workers;
    return of_job <= task->most_workers && !has_idle_worker &&
           (int)pool.workers < MAX(platform_core_count() - 1, task->most_workers);
}

Task *task_start(void (*run)(void *data), void *data)
{
    Task *task = g_new(Task, 1);
    *task = (Task){.run = run,
                   .data = data,
                   .job = job_current(),
                   .most_workers = job_thread_limit(job_current()) - 1,
                   .parent = running,
                   .link = {.data = task}};
    pthread_mutex_lock(&pool.lock);
    g_queue_push_tail_link(&pool.queued, &task->link);
    pthread_t thread;
    if (needs_another_worker(task) && pthread_create(&thread, NULL, work, NULL) == 0) {
        pthread_detach(thread);
        pool.workers++;
    }
    pthread_cond_broadcast(&pool.changed);
    pthread_mutex_unlock(&pool.lock);
    return task;
}

/* The task itself, or one that it waits for in turn. Any other might keep the waiter long past its task. */
static Task *next_for_waiter(const Task *awaited)
{
    for (const GList *link = pool.queued.head; link; link = link->next)
        for (const Task *ancestor = link->data; ancestor; ancestor = ancestor->parent)
            if (ancestor == awaited)
                return link->data;
    return NULL;
}

void task_wait(Task *task)
{
    pthread_mutex_lock(&pool.lock);
    while (!task->done) {
        Task *next = next_for_waiter(task);
        if (next)
            run_queued(next, NULL);
        else
            pthread_cond_wait(&pool.changed, &pool.lock);
    }
    pthread_mutex_unlock(&pool.lock);
    g_free(task);
}

typedef struct {
    size_t count;
    IndexFunction run;
    void *data;
    atomic_size_t next;
    atomic_bool failed;
    GError *_Atomic error;
} Loop;

static void take_indices(void *data)
{
    Loop *loop = data;
    for (size_t index; !loop->failed && (index = loop->next++) < loop->count;) {
        GError *error = NULL, *none = NULL;
        if (!cancelled(&error) && loop->run(index, loop->data, &error))
            continue;
        if (!atomic_compare_exchange_strong(&loop->error, &none, error))
            g_clear_error(&error);
        loop->failed = true;
    }
}

bool pool_for_each(size_t count, IndexFunction run, void *data, GError **error)
{
    Loop loop = {.count = count, .run = run, .data = data};
    const size_t threads = MIN(count, (size_t)job_thread_limit(job_current()));
    g_autofree Task **helpers = g_new(Task *, threads);
    for (size_t i = 1; i < threads; i++)
        helpers[i] = task_start(take_indices, &loop);
    take_indices(&loop);
    for (size_t i = 1; i < threads; i++)
        task_wait(helpers[i]);
    if (loop.error)
        g_propagate_error(error, loop.error);
    return !loop.failed;
}
