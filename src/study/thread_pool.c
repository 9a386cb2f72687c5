#include "src/study/thread_pool.h"

#include "runtime/base/memory.h"
#include "runtime/base/signal_mask.h"

#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct ThreadPool {
    size_t size, started;

    pthread_mutex_t lock; /* It guards the members from here to `closing`. */
    pthread_cond_t task_added, tasks_ended;
    ThreadTask *task;
    void *data;
    locale_t locale;
    size_t count, begun, ended; /* These count the tasks of the latest thread_pool_start. */
    bool closing;

    pthread_t threads[];
};

size_t thread_pool_default_size(void)
{
    cpu_set_t cores;
    const long count =
        sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

ThreadPool *thread_pool_new(size_t size)
{
    size = size ? size : thread_pool_default_size();
    ThreadPool *pool = memory_alloc(1, sizeof *pool + size * sizeof(pthread_t));
    pool->size = size;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->task_added, NULL);
    pthread_cond_init(&pool->tasks_ended, NULL);
    return pool;
}

void thread_pool_end_threads(ThreadPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->task_added);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    pool->started = 0;
    pool->closing = false;
}

void thread_pool_free(ThreadPool *pool)
{
    if (!pool)
        return;
    thread_pool_end_threads(pool);
    pthread_cond_destroy(&pool->tasks_ended);
    pthread_cond_destroy(&pool->task_added);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

size_t thread_pool_size(const ThreadPool *pool)
{
    return pool->size;
}

static void *serve_tasks(void *data)
{
    ThreadPool *pool = data;
    pthread_mutex_lock(&pool->lock);
    while (pool->begun < pool->count || !pool->closing) {
        if (pool->begun == pool->count) {
            pthread_cond_wait(&pool->task_added, &pool->lock);
            continue;
        }
        const size_t number = pool->begun++;
        pthread_mutex_unlock(&pool->lock);
        uselocale(pool->locale);
        pool->task(pool->data, number);
        uselocale(LC_GLOBAL_LOCALE);
        pthread_mutex_lock(&pool->lock);
        if (++pool->ended == pool->count)
            pthread_cond_signal(&pool->tasks_ended);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A new thread inherits the mask of signals, so handlers run only on the threads of the pool's user. Returns 0, or the
 * error that stopped it. */
static int add_threads(ThreadPool *pool, size_t wanted)
{
    const sigset_t usual = signal_mask_block_all();
    int error = 0;
    while (!error && pool->started < wanted) {
        error = pthread_create(&pool->threads[pool->started], NULL, serve_tasks, pool);
        pool->started += !error;
    }
    signal_mask_restore(&usual);
    return error;
}

bool thread_pool_start(ThreadPool *pool, size_t count, ThreadTask *task, void *data)
{
    const size_t wanted = count < pool->size ? count : pool->size;
    const int error = pool->started < wanted ? add_threads(pool, wanted) : 0;
    if (error && !pool->started) {
        errno = error;
        return false;
    }
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->data = data;
    pool->locale = uselocale((locale_t)0);
    pool->count = count;
    pool->begun = pool->ended = 0;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->task_added);
    return true;
}

void thread_pool_wait(ThreadPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->ended < pool->count)
        pthread_cond_wait(&pool->tasks_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
