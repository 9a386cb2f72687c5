/* The driver makes runs, steps them and frees them. Nothing in the runtime outside this folder calls it. */
#ifndef IMITAK_RUNTIME_DRIVER_DRIVER_H
#define IMITAK_RUNTIME_DRIVER_DRIVER_H

#include "runtime/run.h"

/* Makes a run, and computes its start pass and step 0. The caller must check Run.failed. */
Run *run_start(const Model *model, const RunOptions *options);
void run_free(Run *run); /* It accepts NULL. */
Run *run_copy(const Run *run);

/* Computes the next step. Returns false if the step fails, or if the run was already over, in which case it does
 * nothing. */
bool run_step(Run *run);

/* Steps at least once and at most `limit` times. It stops after a step that is the last, is paused, has a row due or,
 * if `points` is set, has a point due. A scheme may skip steps at which nothing can change. Returns false as run_step
 * does, and also if an interrupt comes among the events of a step. */
bool run_advance(Run *run, uint64_t limit, bool points);

/* Changes one element of a constant or a level. Later steps see the change. */
void run_set(Run *run, const Variable *variable, size_t element, double value);

/* Does the same for `count` elements from `first`. Holes are passed over. */
void run_set_elements(Run *run, const Variable *variable, size_t first, const double *values, size_t count);

/* Reports the fault of a run that has failed inside a Block, replaying the run to find the cause. It does nothing if
 * the run has no unreported fault. */
void run_report_fault(Run *run);

/* Does the same as run_start, but has the tracer run all the code. The replay uses it. */
Run *run_start_traced(const Model *model, const RunOptions *options, Tracer *tracer);

#endif
