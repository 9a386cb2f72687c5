/* Estimates what the runs of a design cost, in order to divide them into batches. The estimate affects only the speed,
 * and is the same in every process. */
#ifndef IMITAK_STUDY_COST_H
#define IMITAK_STUDY_COST_H

#include "src/study/design.h"

typedef struct {
    double work;     /* One run computes about this many values. */
    double bytes;    /* Its record has about this size. */
    bool has_blocks; /* The block evaluator can make the runs. */
    bool has_events; /* The model has a scheme, whose events `work` leaves out. */
} RunCost;

/* It starts the design's first and last runs, and takes the dearer. */
RunCost cost_estimate(const Design *design);

/* Returns how many runs a batch should have, if `workers` threads share `runs` runs. */
uint64_t cost_batch_size(RunCost cost, uint64_t runs, size_t workers);

/* Tells whether so many runs look too brief to be worth a thread. A scheme's events are not counted, so it may be
 * wrong. */
bool cost_is_brief(RunCost cost, uint64_t runs);

/* Tells whether one thread would surely make so many runs before several could be woken to share them. */
bool cost_is_below_waking(RunCost cost, uint64_t runs);

#endif
