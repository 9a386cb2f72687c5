/* The mean and the squares about it are updated by Welford's method, which loses nothing when the spread is small
 * beside the mean. Most runs have the same times as the run before, so the row after the last one used is tried first;
 * a hash table finds any other. */
#include "src/study/accumulator.h"

#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/model/routine.h"
#include "src/study/student.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

enum { MEAN, SQUARES, MINIMUM, MAXIMUM, SUM_COUNT };

typedef struct {
    double time;
    uint64_t runs;
    size_t sums;    /* The row's sums start at this index, with `width` of each kind. */
    double *values; /* If the values are kept, they are here, one run after another. */
} TimeRow;

struct Accumulator {
    size_t width;
    bool keeps_values;
    TimeRow *rows;
    double *sums;
    size_t count, capacity; /* The capacity of `rows` is 0 or a power of two. */
    size_t *table;          /* This hash table, of twice the capacity, holds the rows' numbers from 1. */
    size_t expected;        /* The next values most likely belong to this row. */

    uint64_t student_runs; /* Student's quantile is slow to find, so it is kept for this number of runs. */
    double student;
    double *column; /* The values of a column are sorted here. */
};

Accumulator *accumulator_new(size_t width, bool keeps_values)
{
    const Accumulator accumulator = {.width = width, .keeps_values = keeps_values};
    return memory_copy(&accumulator, 1, sizeof accumulator);
}

void accumulator_clear(Accumulator *accumulator)
{
    for (size_t i = 0; i < accumulator->count; i++)
        free(accumulator->rows[i].values);
    if (accumulator->count)
        memset(accumulator->table, 0, 2 * accumulator->capacity * sizeof *accumulator->table);
    accumulator->count = accumulator->expected = 0;
}

void accumulator_free(Accumulator *accumulator)
{
    if (!accumulator)
        return;
    accumulator_clear(accumulator);
    free(accumulator->rows);
    free(accumulator->sums);
    free(accumulator->table);
    free(accumulator->column);
    free(accumulator);
}

static size_t *entry_for(const Accumulator *accumulator, double time)
{
    for (uint64_t at = hash_number(0, (Cell){time + 0.0}.bits);; at++) {
        size_t *entry = &accumulator->table[at & (2 * accumulator->capacity - 1)];
        if (!*entry || accumulator->rows[*entry - 1].time == time)
            return entry;
    }
}

static void grow(Accumulator *accumulator)
{
    const size_t capacity = accumulator->capacity ? 2 * accumulator->capacity : 1;
    accumulator->rows = memory_resize(accumulator->rows, capacity, sizeof(TimeRow));
    accumulator->sums = memory_resize(accumulator->sums, capacity, SUM_COUNT * accumulator->width * sizeof(double));
    accumulator->table = memory_resize(accumulator->table, 2 * capacity, sizeof *accumulator->table);
    accumulator->capacity = capacity;
    memset(accumulator->table, 0, 2 * capacity * sizeof *accumulator->table);
    for (size_t i = 0; i < accumulator->count; i++)
        *entry_for(accumulator, accumulator->rows[i].time) = i + 1;
}

static size_t find_or_add(Accumulator *accumulator, double time, const double *values)
{
    if (accumulator->count == accumulator->capacity)
        grow(accumulator);
    size_t *entry = entry_for(accumulator, time);
    if (!*entry) {
        const size_t width = accumulator->width, start = accumulator->count * SUM_COUNT * width;
        for (size_t kind = 0; kind < SUM_COUNT; kind++)
            for (size_t i = 0; i < width; i++)
                accumulator->sums[start + kind * width + i] = kind == SQUARES ? 0 : values[i];
        accumulator->rows[accumulator->count] = (TimeRow){time, .sums = start};
        *entry = ++accumulator->count;
    }
    return *entry - 1;
}

/* The room doubles whenever the count reaches a power of two. */
static void keep_values(TimeRow *entry, const double *values, size_t width)
{
    if (!(entry->runs & (entry->runs - 1)))
        entry->values = memory_resize(entry->values, entry->runs ? 2 * entry->runs : 1, width * sizeof(double));
    memcpy(entry->values + entry->runs * width, values, width * sizeof(double));
}

void accumulator_add(Accumulator *accumulator, double time, const double *values)
{
    size_t row = accumulator->expected < accumulator->count ? accumulator->expected : 0;
    if (row == accumulator->count || accumulator->rows[row].time != time)
        row = find_or_add(accumulator, time, values);
    accumulator->expected = row + 1;

    TimeRow *entry = &accumulator->rows[row];
    const size_t width = accumulator->width;
    if (accumulator->keeps_values)
        keep_values(entry, values, width);
    const double runs = (double)++entry->runs;
    double *sums = accumulator->sums + entry->sums, *means = sums + MEAN * width, *squares = sums + SQUARES * width;
    double *min = sums + MINIMUM * width, *max = sums + MAXIMUM * width;
#pragma omp simd
    for (size_t i = 0; i < width; i++) {
        const double value = values[i], off = value - means[i];
        means[i] += off / runs;
        squares[i] += off * (value - means[i]);
        min[i] = value < min[i] ? value : min[i];
        max[i] = value > max[i] ? value : max[i];
    }
}

static int compare_times(const void *a, const void *b)
{
    const double first = ((const TimeRow *)a)->time, second = ((const TimeRow *)b)->time;
    return (first > second) - (first < second);
}

size_t accumulator_close(Accumulator *accumulator)
{
    if (accumulator->count)
        qsort(accumulator->rows, accumulator->count, sizeof(TimeRow), compare_times);
    return accumulator->count;
}

size_t accumulator_row_count(const Accumulator *accumulator)
{
    return accumulator->count;
}

size_t accumulator_last_full_row(const Accumulator *accumulator)
{
    size_t row = accumulator->count - 1;
    while (accumulator->rows[row].runs < accumulator->rows[0].runs)
        row--;
    return row;
}

uint64_t accumulator_runs(const Accumulator *accumulator, size_t row)
{
    return accumulator->rows[row].runs;
}

double accumulator_time(const Accumulator *accumulator, size_t row)
{
    return accumulator->rows[row].time;
}

static double student(Accumulator *accumulator, uint64_t runs)
{
    if (runs != accumulator->student_runs)
        accumulator->student = student_factor(runs - 1);
    accumulator->student_runs = runs;
    return accumulator->student;
}

Statistics accumulator_statistics(Accumulator *accumulator, size_t row, size_t column)
{
    const uint64_t runs = accumulator->rows[row].runs;
    const size_t width = accumulator->width;
    const double *sums = accumulator->sums + accumulator->rows[row].sums + column, mean = sums[MEAN * width];
    const double deviation = runs > 1 ? sqrt(sums[SQUARES * width] / (double)(runs - 1)) : NAN;
    const double margin = runs > 1 ? student(accumulator, runs) * deviation / sqrt((double)runs) : NAN;
    return (Statistics){
        runs, mean, deviation, mean - margin, mean + margin, sums[MINIMUM * width], sums[MAXIMUM * width]};
}

void accumulator_quantiles(Accumulator *accumulator, size_t row, size_t column, const double *shares, size_t count,
                           double *quantiles)
{
    const TimeRow *entry = &accumulator->rows[row];
    accumulator->column = memory_resize(accumulator->column, entry->runs, sizeof(double));
    for (size_t i = 0; i < entry->runs; i++)
        accumulator->column[i] = entry->values[i * accumulator->width + column];
    gsl_sort(accumulator->column, 1, entry->runs);
    for (size_t i = 0; i < count; i++)
        quantiles[i] = gsl_stats_quantile_from_sorted_data(accumulator->column, 1, entry->runs, shares[i]);
}
