/* Sobol's indices divide the variance of an output among parameters that are uniform and independent. */
#ifndef IMITAK_STUDY_SEARCH_SOBOL_H
#define IMITAK_STUDY_SEARCH_SOBOL_H

#include "src/study/search/oracle.h"
#include "src/study/search/space.h"

/* The samples are dealt into so many independent groups, whose disagreement gives the errors. */
enum { SOBOL_GROUPS = 16 };

/* The errors are the half-widths of 95% intervals. A number that cannot be known is not finite. */
typedef struct {
    double first, total, first_error, total_error;
} SobolIndex;

typedef struct {
    /* Each parameter has one. If the model is random, one more follows, for its random numbers. */
    SobolIndex *indices;
    double mean, deviation;
    uint64_t samples; /* So many base samples had no failed run, and were used. */
} SobolResult;

/* A base sample takes this many runs. */
static inline uint64_t sobol_runs_a_sample(SearchSpace space, bool is_random)
{
    return space.count + is_random + 2;
}

/* The oracle has one output, and makes one replication. Each seed gives an independent estimate. */
SobolResult sobol_estimate(SearchSpace space, bool is_random, uint64_t samples, uint64_t seed, Oracle oracle,
                           Arena *arena);

#endif
