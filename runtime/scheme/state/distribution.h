/* The empirical distribution of a series of observations, in bounded memory. It keeps the first EXACT_OBSERVATIONS
 * themselves. After that it keeps a histogram, whose bins are narrower than 0.4% of their values. */
#ifndef IMITAK_RUNTIME_SCHEME_STATE_DISTRIBUTION_H
#define IMITAK_RUNTIME_SCHEME_STATE_DISTRIBUTION_H

#include <stddef.h>
#include <stdint.h>

enum { EXACT_OBSERVATIONS = 10000 };

typedef struct HistogramPage HistogramPage;

/* This counts the observations that are within a limit, and not within the next lower one. */
typedef struct {
    double limit;
    uint64_t count;
} Threshold;

/* A zeroed distribution is empty. */
typedef struct {
    uint64_t count;
    double sum, mean, squares; /* The last is the sum of the squared deviations from the mean. */
    double least, greatest;

    double *values; /* It is NULL once there is a histogram. */
    size_t capacity;
    size_t sorted; /* So many values, from the first, are in ascending order. */

    HistogramPage **pages; /* There is a place for each sign and binary exponent, in ascending order of values. */

    Threshold *thresholds; /* They are in ascending order from the first observation on. */
    size_t threshold_count;
} Distribution;

/* Makes the shares within these limits exact for any number of observations. Call it before the first. */
void distribution_add_limits(Distribution *distribution, const double *limits, size_t count);

/* The value must be finite. */
void distribution_add(Distribution *distribution, double value);

/* These give 0 if there are too few observations. The last three may reorder the values, which changes no result. */
double distribution_deviation(const Distribution *distribution);

/* Interpolates linearly between the sorted observations. `share` is from 0, for the least, to 1. */
double distribution_quantile(Distribution *distribution, double share);

/* Counts the observations that are at most the limit, or exceed it only by a rounding error. */
double distribution_count_within(Distribution *distribution, double limit);

/* Counts the observations that are less than the limit by more than a rounding error. */
double distribution_count_below(Distribution *distribution, double limit);

Distribution distribution_copy(const Distribution *distribution);
void distribution_free(Distribution *distribution);

#endif
