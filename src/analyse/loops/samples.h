/* Keeps the scores of the links at the steps of a run, in bounded memory. A long run is cut into equal blocks, and one
 * step of each is kept. A hash chooses it, since a fixed place would miss whatever repeats in step with the blocks. The
 * steps that have a row of the table are kept too, and are thinned in the same way on their own. */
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

    /* The rest are set by samples_add. */
    bool is_even;   /* It is one of the steps that are spread evenly over the run. Means are taken over these. */
    bool is_row;    /* It is one of the rows that are kept. */
    double *scores; /* There is one for each link. */
} ScoreSample;

typedef struct {
    unsigned level;         /* A block has 2 to this power of steps or rows. */
    uint64_t block, chosen; /* These are the latest block that was asked about, and the index that it keeps. */
    size_t kept;
} Thinning;

typedef struct {
    Arena *arena;
    size_t link_count;
    size_t capacity; /* At most this many even steps are kept, and as many rows. */
    Thinning steps, rows;
    VEC(ScoreSample) list;
    VEC(double *) spare;
} ScoreSamples;

ScoreSamples samples_new(Arena *arena, size_t link_count, size_t capacity);

/* Returns the room for the scores of this step, or NULL if it is not kept. */
double *samples_add(ScoreSamples *samples, ScoreSample sample);

/* Lowers the capacity, if it is higher. */
void samples_limit(ScoreSamples *samples, size_t capacity);

#endif
