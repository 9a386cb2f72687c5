/* A worker makes runs on one thread: together in a block where that pays, and otherwise one by one. */
#ifndef IMITAK_STUDY_WORKER_H
#define IMITAK_STUDY_WORKER_H

#include "src/study/batch.h"

#include <stdatomic.h>

typedef struct Worker Worker;

/* It gives up its runs soon after the design's interrupt or `stop` is set. */
Worker *worker_new(const Design *design, const atomic_bool *stop);
void worker_free(Worker *worker); /* accepts NULL, and a worker that ran out of memory */

/* Adds the records of `count` runs to the batch; fewer if it gives up. The runs of each call come after those of the
 * last. A warning is recorded only in the first run that gives it. */
void worker_make(Worker *worker, uint64_t first, uint64_t count, Batch *batch);

/* How many runs it has made, counting a part for each that is under way. Any thread may ask. */
double worker_progress(const Worker *worker);

/* How many runs a batch should have, if `workers` share the design. It depends on nothing else, and the results do not
 * depend on it. */
uint64_t worker_batch_size(const Design *design, size_t workers);

#endif
