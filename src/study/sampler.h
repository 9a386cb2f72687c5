/* A sampler reads a run at a design's sample times. Between two steps it takes the straight line through them. A
 * time before the start gets a row that is all NaN. */
#ifndef IMITAK_STUDY_SAMPLER_H
#define IMITAK_STUDY_SAMPLER_H

#include "src/study/batch.h"

/* A zeroed sampler is ready. For another run, set `taken` to 0. */
typedef struct {
    size_t taken;    /* So many of the times have their rows. */
    Batch last, now; /* These hold the rows of the two latest steps that it was shown. */
} Sampler;

/* A time that misses a step by no more than rounding could explain counts as that step's. */
static inline double sampler_tolerance(const Clock *clock)
{
    return 1e-9 * clock->dt;
}

/* Returns how many steps the run may take before the sampler must be shown it. Some time must still lack its row. */
uint64_t sampler_steps_to_next(const Sampler *sampler, SampleTimes times, const Run *run);

/* Shows it the run's present step, and adds to `rows` those that are then known. */
void sampler_take(Sampler *sampler, const Design *design, const Variant *variant, const Run *run, Batch *rows);

void sampler_free(Sampler *sampler);

#endif
