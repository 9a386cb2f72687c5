/* Keeps the scores of the links at the steps of a run, in bounded memory. A long run is sampled at evenly spaced steps.
 * The steps that have a row of the table are kept too, and are thinned on their own. */
#ifndef IMITAK_ANALYSE_LOOPS_SAMPLES_H
#define IMITAK_ANALYSE_LOOPS_SAMPLES_H

#include "runtime/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t step;
    uint64_t row; /* The rows after step 0 count from 1. It is 0 if the step has none. */
    bool is_last;
    double time;
    double *scores; /* There is one for each link. */
} ScoreSample;

typedef struct {
    Arena *arena;
    size_t link_count;
    size_t capacity; /* At most this many even steps are kept, and as many rows. */
    uint64_t step_stride, row_stride;
    size_t even_count, row_count;
    VEC(ScoreSample) list;
    VEC(double *) spare;
} ScoreSamples;

ScoreSamples samples_new(Arena *arena, size_t link_count, size_t capacity);

/* Returns the room for the scores of this step, or NULL if it is not kept. */
double *samples_add(ScoreSamples *samples, ScoreSample sample);

/* Lowers the capacity, if it is higher. */
void samples_limit(ScoreSamples *samples, size_t capacity);

/* Means are taken over these. */
static inline bool samples_is_even(const ScoreSamples *samples, const ScoreSample *sample)
{
    return sample->step % samples->step_stride == 0;
}

static inline bool samples_is_row(const ScoreSamples *samples, const ScoreSample *sample)
{
    return sample->is_last || (sample->row && sample->row % samples->row_stride == 0);
}

#endif
