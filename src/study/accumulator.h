/* An accumulator gathers the replications of one point into statistics, for each time at which some of them have a row.
 * Unless it keeps the values for quantiles, its memory does not grow with the number of runs. */
#ifndef IMITAK_STUDY_ACCUMULATOR_H
#define IMITAK_STUDY_ACCUMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Accumulator Accumulator;

/* The statistics of one result at one time. With one run the deviation and the interval are NaN. If the runs lack the
 * result, all but `runs` are NaN. */
typedef struct {
    uint64_t runs;
    double mean, deviation;
    double low, high; /* They bound Student's 95% interval of the mean. */
    double min, max;
} Statistics;

/* Each row has `width` values. Quantiles need `keeps_values`. */
Accumulator *accumulator_new(size_t width, bool keeps_values);
void accumulator_free(Accumulator *accumulator); /* It accepts NULL. */
void accumulator_clear(Accumulator *accumulator);

/* The last bits of the statistics depend on the order of the runs, and on nothing else. */
void accumulator_add(Accumulator *accumulator, double time, const double *values);

/* Sorts the rows by time and returns their number. Nothing may then be added until the accumulator is cleared. */
size_t accumulator_close(Accumulator *accumulator);

/* Until the accumulator is closed, its rows may be read too, but are in no order. */
size_t accumulator_row_count(const Accumulator *accumulator);

/* Returns the last row of a closed accumulator that as many runs have reached as its first. There must be a row. */
size_t accumulator_last_full_row(const Accumulator *accumulator);

uint64_t accumulator_runs(const Accumulator *accumulator, size_t row);
double accumulator_time(const Accumulator *accumulator, size_t row);
Statistics accumulator_statistics(Accumulator *accumulator, size_t row, size_t column);

/* The shares are from 0 to 1. A quantile is interpolated between two neighbouring values, as PERCENTILE does in a
 * spreadsheet. */
void accumulator_quantiles(Accumulator *accumulator, size_t row, size_t column, const double *shares, size_t count,
                           double *quantiles);

#endif
