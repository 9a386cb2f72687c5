/* Keeps the size of the numbers from which a point's results were computed. Only beside that can it be told whether a
 * difference or a spread is large, or is mere rounding. */
#ifndef IMITAK_SESSION_STUDY_OPERANDS_H
#define IMITAK_SESSION_STUDY_OPERANDS_H

#include "src/study/accumulator.h"

typedef struct {
    /* It gathers the values that were subtracted, in the same rows and columns as their differences. It is NULL if the
     * results are not differences. */
    Accumulator *baseline;
    uint64_t steps; /* No run of the point took more. */
} OperandSizes;

/* In these, `of` is the statistics of the results at the row and the column. */

/* Returns how far rounding alone may have moved one of the results. */
double operands_rounding(const OperandSizes *operands, Statistics of, size_t row, size_t column);

/* Returns the mean, or 0 if only rounding keeps it from that. */
double operands_clean_mean(const OperandSizes *operands, Statistics of, size_t row, size_t column);

/* Returns the mean difference as a share of the sizes of the two means, from 0 to 1. */
double operands_relative_difference(const OperandSizes *operands, Statistics of, size_t row, size_t column);

/* Tells whether every one of the results is within the rounding of 0. */
static inline bool is_only_rounding(Statistics of, double rounding)
{
    return of.min >= -rounding && of.max <= rounding;
}

#endif
