/* One piece of work that a user asked for. It owns its cancellation, its share of the cores and all that it
 * remembers, so that several can run in one process. A thread works for one job at a time, and the tasks
 * that it starts inherit that job. Any thread may call these. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct Job Job;

typedef enum { MESSAGE_NOTE, MESSAGE_WARNING, MESSAGE_ERROR } MessageKind;

/* Takes what a job has to say. Implementations embed it as their first member. The calls come from any of the
 * job's threads, but one at a time. Any member may be NULL. */
typedef struct JobSink JobSink;
struct JobSink {
    void (*message)(JobSink *sink, MessageKind kind, const char *text);
    void (*progress)(JobSink *sink, int64_t done, int64_t total);
    void (*file_written)(JobSink *sink, const char *path);
    FILE *printed; /* stands in for standard output */
};

/* Borrows `sink`, which may be NULL. */
Job *job_new(JobSink *sink);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* Has this thread work for `job`. Returns the job that it worked for until now, to be entered again. */
Job *job_enter(Job *job);

/* Never NULL: threads that have entered none share a job without a sink. */
Job *job_current(void);

/* Safe in a signal handler. The work notices through `cancelled`. */
void job_cancel(Job *job);
bool job_is_cancelled(const Job *job);

/* How many threads may work for it at once, its own included. At first, one for each core. */
void job_limit_threads(Job *job, int threads);
int job_thread_limit(const Job *job);

/* These speak for the current job. */

void job_report_message(MessageKind kind, const char *text);
void job_report_progress(int64_t done, int64_t total);
void job_report_file(const char *path);
FILE *job_standard_output(void);

/* What a module remembers for the length of a job. Define one as a static constant: its address names it. */
typedef struct {
    GDestroyNotify free_value; /* may be NULL */
} JobTable;

/* The current job's table of that name, which owns its keys (strings) and values. It is empty at first, and
 * this thread's alone until it is unlocked. */
GHashTable *job_lock_table(const JobTable *name);
void job_unlock_table(const JobTable *name);
