/* A worker makes runs on one thread: together in a block where that pays, and otherwise one by one. */
#ifndef IMITAK_STUDY_WORKER_H
#define IMITAK_STUDY_WORKER_H

#include "src/study/batch.h"

#include <stdatomic.h>

typedef struct Worker Worker;

/* The worker gives up its runs soon after `stop` or the design's interrupt is set. */
Worker *worker_new(const Design *design, const atomic_bool *stop);

/* It accepts NULL, and a worker that has run out of memory. */
void worker_free(Worker *worker);

/* Adds the records of `count` runs to the batch, or fewer if it gives up. Each warning is recorded only in the first
 * run of this worker that gives it, so the records must be read in the order in which they were made. */
void worker_make(Worker *worker, uint64_t first, uint64_t count, Batch *batch);

/* Returns how many runs it has made, with a fraction for each that is under way. Any thread may ask. */
double worker_progress(const Worker *worker);

/* Forgets the runs that it has made, and the failures and warnings that it has recorded. */
void worker_clear_counts(Worker *worker);

#endif
