#include "base/pool.h"

#include "base/error.h"
#include "base/job.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <stdatomic.h>

TestSuite(pool, .timeout = 60);

enum { WIDTH = 4, DEPTH = 3, LEAVES = WIDTH * WIDTH * WIDTH };

typedef struct {
    Job *job;
    atomic_int at_work, most_at_work, visits[LEAVES];
} Census;

typedef struct {
    Census *census;
    size_t path;
    int depth;
} Branch;

static void visit_leaf(Census *census, size_t leaf)
{
    const int now = ++census->at_work;
    for (int most = census->most_at_work; most < now;)
        atomic_compare_exchange_weak(&census->most_at_work, &most, now);
    g_usleep(100);
    census->visits[leaf] += job_current() == census->job;
    census->at_work--;
}

static bool descend(size_t index, void *data, GError **error)
{
    const Branch *parent = data;
    Branch branch = {parent->census, parent->path * WIDTH + index, parent->depth + 1};
    if (branch.depth < DEPTH)
        return pool_for_each(WIDTH, descend, &branch, error);
    visit_leaf(branch.census, branch.path);
    return true;
}

static void *take_census(void *threads)
{
    g_autoptr(Job) job = job_new(NULL);
    job_limit_threads(job, *(int *)threads);
    Job *outer = job_enter(job);
    Census census = {.job = job};
    cr_assert(pool_for_each(WIDTH, descend, &(Branch){.census = &census}, NULL));
    job_enter(outer);
    cr_assert_leq(census.most_at_work, *(int *)threads);
    for (int leaf = 0; leaf < LEAVES; leaf++)
        cr_assert_eq(census.visits[leaf], 1);
    return NULL;
}

Test(pool, nested_loops_do_everything_once_in_their_own_job_and_within_its_limit)
{
    int limits[] = {8, 1, 2, 3};
    pthread_t threads[G_N_ELEMENTS(limits)];
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        take_census(&limits[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, take_census, &limits[i]), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        pthread_join(threads[i], NULL);
}

static bool meet(G_GNUC_UNUSED size_t index, void *barrier, G_GNUC_UNUSED GError **error)
{
    pthread_barrier_wait(barrier);
    return true;
}

Test(pool, a_job_gets_as_many_threads_as_it_may_have)
{
    enum { THREADS = 5 };
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, THREADS);
    job_limit_threads(job_current(), THREADS);
    for (int repeat = 0; repeat < 20; repeat++)
        cr_assert(pool_for_each(THREADS, meet, &barrier, NULL));
    pthread_barrier_destroy(&barrier);
}

static void meet_in_task(void *barrier)
{
    pthread_barrier_wait(barrier);
}

/* The first meeting shows that a worker has this task. Its child then has no worker left but the waiter. */
static void meet_own_child(void *barrier)
{
    pthread_barrier_wait(barrier);
    Task *child = task_start(meet_in_task, barrier);
    pthread_barrier_wait(barrier);
    task_wait(child);
}

Test(pool, a_waiting_thread_helps_the_task_that_it_waits_for)
{
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    job_limit_threads(job_current(), 2);
    Task *task = task_start(meet_own_child, &barrier);
    pthread_barrier_wait(&barrier);
    task_wait(task);
    pthread_barrier_destroy(&barrier);
}

static bool fail_at_three(size_t index, void *calls, GError **error)
{
    ++*(int *)calls;
    return index != 3 || fail(error, FAULT_INPUT, "three");
}

Test(pool, a_loop_ends_at_a_failure_and_does_not_begin_once_cancelled)
{
    job_limit_threads(job_current(), 1);
    g_autoptr(GError) failure = NULL, cancellation = NULL;
    int calls = 0;
    cr_assert_not(pool_for_each(100, fail_at_three, &calls, &failure));
    cr_assert_str_eq(failure->message, "three");
    job_cancel(job_current());
    cr_assert_not(pool_for_each(100, fail_at_three, &calls, &cancellation));
    cr_assert_eq(cancellation->code, FAULT_CANCELLED);
    cr_assert_eq(calls, 4);
}
