/* Threads that last from one piece of work to the next, so that a search pays for starting them only once. A pool has
 * one user at a time. */
#ifndef IMITAK_STUDY_THREAD_POOL_H
#define IMITAK_STUDY_THREAD_POOL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ThreadPool ThreadPool;

/* A task runs with every signal blocked, in the locale of the thread that started it, and under no memory guard. */
typedef void ThreadTask(void *data, size_t number);

/* Returns the number of cores that the process may use. */
size_t thread_pool_default_size(void);

/* A size of 0 means the default. Threads are started only when there are tasks for them. */
ThreadPool *thread_pool_new(size_t size);

/* Waits for the tasks, and ends the threads. It accepts NULL. */
void thread_pool_free(ThreadPool *pool);

/* Does the same, but keeps the pool, which starts new threads when it has tasks again. A process that forks would
 * otherwise wait for threads that its child does not have. */
void thread_pool_end_threads(ThreadPool *pool);

size_t thread_pool_size(const ThreadPool *pool);

/* Has the threads call `task` once for each number below `count`, and returns at once. The tasks must not wait for each
 * other, since the system may allow fewer threads than the pool's size. Returns false, with errno set, if it allows
 * none. The tasks of the last call must have been waited for. */
bool thread_pool_start(ThreadPool *pool, size_t count, ThreadTask *task, void *data);

/* Returns when every task has ended. */
void thread_pool_wait(ThreadPool *pool);

#endif
