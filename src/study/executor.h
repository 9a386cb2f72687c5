/* An executor makes the runs of a design on a thread pool. The threads make batches of runs in any order, and the
 * executor gives them out in order. Only a few batches exist at a time, so its memory does not grow with the runs.
 *
 *     executor_new
 *     any number of times:  executor_start, executor_next..., executor_finish
 *     executor_free
 *
 * The design's points may be replaced between a finish and the next start. The machine code and the blocks that the
 * threads have made are kept. */
#ifndef IMITAK_STUDY_EXECUTOR_H
#define IMITAK_STUDY_EXECUTOR_H

#include "src/study/batch.h"
#include "src/study/thread_pool.h"

typedef struct Executor Executor;

/* Several processes may share a design. They take its batches in turn, and their pools must be of one size. */
typedef struct {
    size_t process; /* This is the number of the executor's own process, from 0. */
    size_t processes;
} Share;

#define WHOLE_SHARE ((Share){0, 1})

Executor *executor_new(const Design *design, ThreadPool *pool, Share share);

/* Finishes the executor first, if need be. It accepts NULL. */
void executor_free(Executor *executor);

/* The design must have at least one run. Returns false, with errno set, if no thread can be started. If it `may_block`,
 * runs that look brief are made at once on the caller's thread, with no chance to show their progress. Only an
 * executor with the whole share may block. */
bool executor_start(Executor *executor, bool may_block);

/* Waits a fraction of a second for the next batch, and returns false if there will be no more. Otherwise it sets
 * `batch`, to NULL if that is not ready yet. A batch lasts until the next call. */
bool executor_next(Executor *executor, const Batch **batch);

/* Gives up the runs that are under way, and begins no more. The batches that were begun still come. */
void executor_stop(Executor *executor);

/* Returns the share of the runs that is done, from 0 to 1. */
double executor_progress(const Executor *executor);

/* Stops the executor, and waits for its threads. Returns false if one of them ran out of memory, which ended the
 * batches early. The executor can then only be freed. */
bool executor_finish(Executor *executor);

#endif
