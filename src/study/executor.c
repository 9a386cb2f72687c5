/* The batches are numbered, and each is made in its own place in a ring of result slots. A thread takes the next number
 * once that slot has been read, so the threads are never more than one ring ahead of the reader. One lock guards the
 * numbers, and the numbers say who may touch a slot's bytes. */
#include "src/study/executor.h"

#include "runtime/base/memory.h"
#include "src/study/cost.h"
#include "src/study/worker.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { SLOTS_A_WORKER = 4, WAIT_NANOSECONDS = 100000000, SECOND = 1000000000 };

typedef struct {
    Batch batch;
    bool ready;
} ResultSlot;

struct Executor {
    const Design *design;
    ThreadPool *pool;
    Share share;
    RunCost cost;     /* It is estimated at the first start. */
    Worker **workers; /* Each is NULL until a start needs it. */
    ResultSlot *slots;

    /* These are set at each start. */
    uint64_t runs, batch_size; /* They are those of the whole design, whichever process makes the runs. */
    uint64_t batches;          /* This process makes so many. */
    size_t worker_count, slot_count;
    bool uses_pool;
    atomic_bool stop;

    pthread_mutex_t lock;
    pthread_cond_t filled, emptied;
    uint64_t begun, read;
    bool reading;   /* The reader holds the slot of batch number `read`. */
    bool exhausted; /* A worker has run out of memory. */
};

static size_t slots_for(size_t workers)
{
    return SLOTS_A_WORKER * workers + 1;
}

Executor *executor_new(const Design *design, ThreadPool *pool, Share share)
{
    Executor *executor = memory_alloc(1, sizeof *executor);
    *executor = (Executor){design, pool, .share = share};
    executor->workers = memory_alloc(thread_pool_size(pool), sizeof(Worker *));
    executor->slots = memory_alloc(slots_for(thread_pool_size(pool)), sizeof(ResultSlot));

    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_mutex_init(&executor->lock, NULL);
    pthread_cond_init(&executor->filled, &steady);
    pthread_cond_init(&executor->emptied, NULL);
    pthread_condattr_destroy(&steady);
    return executor;
}

void executor_free(Executor *executor)
{
    if (!executor)
        return;
    executor_finish(executor);
    const size_t threads = thread_pool_size(executor->pool);
    for (size_t i = 0; i < threads; i++)
        worker_free(executor->workers[i]);
    for (size_t i = 0; i < slots_for(threads); i++)
        batch_free(&executor->slots[i].batch);
    pthread_cond_destroy(&executor->emptied);
    pthread_cond_destroy(&executor->filled);
    pthread_mutex_destroy(&executor->lock);
    free(executor->slots);
    free(executor->workers);
    free(executor);
}

static ResultSlot *slot_of(const Executor *executor, uint64_t number)
{
    return &executor->slots[number % executor->slot_count];
}

static bool begins_no_more(const Executor *executor)
{
    return executor->begun == executor->batches || executor->stop || design_is_interrupted(executor->design);
}

static bool take_number(Executor *executor, uint64_t *number)
{
    pthread_mutex_lock(&executor->lock);
    while (!begins_no_more(executor) && executor->begun - executor->read == executor->slot_count)
        pthread_cond_wait(&executor->emptied, &executor->lock);
    const bool taken = !begins_no_more(executor);
    if (taken)
        *number = executor->begun++;
    pthread_mutex_unlock(&executor->lock);
    return taken;
}

typedef struct {
    Executor *executor;
    Worker *worker;
} WorkerTask;

static void make_batches(void *data)
{
    const WorkerTask *task = data;
    Executor *executor = task->executor;
    for (uint64_t number; take_number(executor, &number);) {
        ResultSlot *slot = slot_of(executor, number);
        const uint64_t first = (number * executor->share.processes + executor->share.process) * executor->batch_size;
        const uint64_t left = executor->runs - first;
        slot->batch.size = 0;
        worker_make(task->worker, first, left < executor->batch_size ? left : executor->batch_size, &slot->batch);

        pthread_mutex_lock(&executor->lock);
        slot->ready = true;
        const bool awaited = number == executor->read;
        pthread_mutex_unlock(&executor->lock);
        if (awaited)
            pthread_cond_signal(&executor->filled);
    }
}

static void run_worker(void *data, size_t number)
{
    Executor *executor = data;
    if (memory_guard(make_batches, &(WorkerTask){executor, executor->workers[number]}))
        return;
    pthread_mutex_lock(&executor->lock);
    executor->exhausted = true;
    pthread_mutex_unlock(&executor->lock);
    executor_stop(executor);
}

static void divide_runs(Executor *executor, bool may_block)
{
    const Share share = executor->share;
    const size_t threads = thread_pool_size(executor->pool);
    if (!executor->runs)
        executor->cost = cost_estimate(executor->design);
    executor->runs = design_run_count(executor->design);
    executor->batch_size = cost_batch_size(executor->cost, executor->runs, threads * share.processes);
    if (may_block && cost_is_below_waking(executor->cost, executor->runs))
        executor->batch_size = executor->runs;
    const uint64_t all_batches = (executor->runs + executor->batch_size - 1) / executor->batch_size;
    executor->batches = (all_batches + share.processes - 1 - share.process) / share.processes;
    executor->worker_count = executor->batches < threads ? executor->batches : threads;
    executor->slot_count = slots_for(executor->worker_count);
}

bool executor_start(Executor *executor, bool may_block)
{
    divide_runs(executor, may_block);
    for (size_t i = 0; i < executor->worker_count; i++) {
        if (!executor->workers[i])
            executor->workers[i] = worker_new(executor->design, &executor->stop);
        worker_clear_counts(executor->workers[i]);
    }
    for (size_t i = 0; i < executor->slot_count; i++)
        executor->slots[i].ready = false;
    executor->begun = executor->read = 0;
    executor->reading = false;
    executor->stop = false;

    /* A search that asks for one short run at a time would spend longer in waking a thread than in the run. */
    if (may_block && executor->batches == 1 && cost_is_brief(executor->cost, executor->runs)) {
        run_worker(executor, 0);
        return true;
    }
    executor->uses_pool = thread_pool_start(executor->pool, executor->worker_count, run_worker, executor);
    return executor->uses_pool;
}

static bool has_more(const Executor *executor)
{
    return !executor->exhausted && (executor->read < executor->begun || !begins_no_more(executor));
}

bool executor_next(Executor *executor, const Batch **batch)
{
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + WAIT_NANOSECONDS) / SECOND;
    deadline.tv_nsec = (deadline.tv_nsec + WAIT_NANOSECONDS) % SECOND;

    pthread_mutex_lock(&executor->lock);
    if (executor->reading) {
        slot_of(executor, executor->read++)->ready = false;
        pthread_cond_signal(&executor->emptied);
    }
    const ResultSlot *slot = slot_of(executor, executor->read);
    while (has_more(executor) && !slot->ready &&
           pthread_cond_timedwait(&executor->filled, &executor->lock, &deadline) == 0)
        ;
    const bool more = has_more(executor);
    executor->reading = more && slot->ready;
    *batch = executor->reading ? &slot->batch : NULL;
    pthread_mutex_unlock(&executor->lock);
    return more;
}

void executor_stop(Executor *executor)
{
    pthread_mutex_lock(&executor->lock);
    executor->stop = true;
    pthread_cond_broadcast(&executor->emptied);
    pthread_mutex_unlock(&executor->lock);
}

double executor_progress(const Executor *executor)
{
    double made = 0;
    for (size_t i = 0; i < executor->worker_count; i++)
        made += worker_progress(executor->workers[i]);
    return fmin(1, made * (double)executor->share.processes / (double)executor->runs);
}

bool executor_finish(Executor *executor)
{
    executor_stop(executor);
    if (executor->uses_pool)
        thread_pool_wait(executor->pool);
    executor->uses_pool = false;
    return !executor->exhausted;
}
