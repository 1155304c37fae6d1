/* The process's worker threads, which all jobs share. A task works for the job that started it, within that
 * job's limit of threads. Work that finds no free worker is done by the thread that waits for it, so tasks
 * may start tasks without deadlock and without more threads. For the same reason a task must never wait for
 * one that has not begun, except through task_wait. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Task Task;

/* The caller must come to task_wait, before its own task or job ends. */
Task *task_start(void (*run)(void *data), void *data);

/* Returns once the task has run, and frees it. */
void task_wait(Task *task);

typedef bool (*IndexFunction)(size_t index, void *data, GError **error);

/* Calls `run` with each index below `count`, in rising order but several at once, on this thread too. Begins
 * no more after one has failed or the job is cancelled, and gives the first error. */
bool pool_for_each(size_t count, IndexFunction run, void *data, GError **error);
