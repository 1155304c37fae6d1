#include "base/job.h"

#include "base/platform.h"

#include <pthread.h>
#include <stdatomic.h>

/* Each has its own lock, because a module may read a whole file while it holds one. */
typedef struct LockedTable {
    const JobTable *name;
    pthread_mutex_t lock;
    GHashTable *entries;
    struct LockedTable *next;
} LockedTable;

struct Job {
    JobSink *sink;
    atomic_bool cancelled;
    atomic_int thread_limit; /* 0 for one thread on each core */
    pthread_mutex_t lock;    /* for calls of the sink, and for the list of tables */
    LockedTable *tables;
};

static _Thread_local Job *entered;

Job *job_new(JobSink *sink)
{
    Job *job = g_new0(Job, 1);
    job->sink = sink;
    pthread_mutex_init(&job->lock, NULL);
    return job;
}

void job_free(Job *job)
{
    while (job->tables) {
        g_autofree LockedTable *table = job->tables;
        job->tables = table->next;
        g_hash_table_unref(table->entries);
        pthread_mutex_destroy(&table->lock);
    }
    pthread_mutex_destroy(&job->lock);
    g_free(job);
}

Job *job_enter(Job *job)
{
    Job *left = job_current();
    entered = job;
    return left;
}

Job *job_current(void)
{
    static Job outside = {.lock = PTHREAD_MUTEX_INITIALIZER};
    return entered ? entered : &outside;
}

void job_cancel(Job *job)
{
    atomic_store(&job->cancelled, true);
}

bool job_is_cancelled(const Job *job)
{
    return atomic_load(&job->cancelled);
}

void job_limit_threads(Job *job, int threads)
{
    atomic_store(&job->thread_limit, threads);
}

int job_thread_limit(const Job *job)
{
    const int limit = atomic_load(&job->thread_limit);
    return limit ? limit : platform_core_count();
}

void job_report_message(MessageKind kind, const char *text)
{
    Job *job = job_current();
    pthread_mutex_lock(&job->lock);
    if (job->sink && job->sink->message)
        job->sink->message(job->sink, kind, text);
    pthread_mutex_unlock(&job->lock);
}

void job_report_progress(int64_t done, int64_t total)
{
    Job *job = job_current();
    pthread_mutex_lock(&job->lock);
    if (job->sink && job->sink->progress)
        job->sink->progress(job->sink, done, total);
    pthread_mutex_unlock(&job->lock);
}

void job_report_file(const char *path)
{
    Job *job = job_current();
    pthread_mutex_lock(&job->lock);
    if (job->sink && job->sink->file_written)
        job->sink->file_written(job->sink, path);
    pthread_mutex_unlock(&job->lock);
}

FILE *job_standard_output(void)
{
    const JobSink *sink = job_current()->sink;
    return sink && sink->printed ? sink->printed : stdout;
}

static LockedTable *table_named(const JobTable *name)
{
    Job *job = job_current();
    pthread_mutex_lock(&job->lock);
    LockedTable *table = job->tables;
    while (table && table->name != name)
        table = table->next;
    if (!table) {
        table = g_new(LockedTable, 1);
        *table = (LockedTable){.name = name, .next = job->tables};
        table->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, name->free_value);
        pthread_mutex_init(&table->lock, NULL);
        job->tables = table;
    }
    pthread_mutex_unlock(&job->lock);
    return table;
}

GHashTable *job_lock_table(const JobTable *name)
{
    LockedTable *table = table_named(name);
    pthread_mutex_lock(&table->lock);
    return table->entries;
}

void job_unlock_table(const JobTable *name)
{
    pthread_mutex_unlock(&table_named(name)->lock);
}
