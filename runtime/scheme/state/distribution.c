/* The bins are logarithmic, as in Masson, Rim and Lee's DDSketch (2019), but a value's bin is read off its leading
 * bits, so no logarithm is computed. A page holds the bins of one sign and exponent, and is made when it is first
 * needed. A bin knows its least and greatest values, and takes the others to be evenly spaced between them. So a value
 * that recurs, such as a wait of 0, comes back exactly. */
#include "runtime/scheme/state/distribution.h"

#include "runtime/base/memory.h"
#include "runtime/model/routine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BITS = 12, BIN_BITS = 8, PAGE_COUNT = 1 << PAGE_BITS, BINS_IN_PAGE = 1 << BIN_BITS };

/* Up to this many new values are inserted among the sorted ones. More are quicker to sort all together. */
enum { MOST_INSERTED = 64 };

typedef struct {
    uint64_t count;
    double least, greatest;
} HistogramBin;

struct HistogramPage {
    uint64_t count;
    HistogramBin bins[BINS_IN_PAGE];
};

/* A wait is the difference of two times, so one that is meant to equal a limit may miss it by about this much. */
static double rounding_error(double limit)
{
    return fmin(1e-9 * fabs(limit), 1e-6);
}

/* Numbers the bins in ascending order of their values. */
static inline size_t bin_number(double value)
{
    const uint64_t bits = (Cell){value + 0.0}.bits, sign = UINT64_C(1) << 63;
    return (bits & sign ? ~bits : bits | sign) >> (64 - PAGE_BITS - BIN_BITS);
}

static size_t page_number(double value)
{
    return bin_number(value) >> BIN_BITS;
}

__attribute__((noinline)) static HistogramPage *new_page(void)
{
    HistogramPage *page = memory_alloc(1, sizeof *page);
    for (int i = 0; i < BINS_IN_PAGE; i++)
        page->bins[i] = (HistogramBin){0, INFINITY, -INFINITY};
    return page;
}

static inline void add_to_histogram(HistogramPage **pages, double value)
{
    const size_t number = bin_number(value);
    HistogramPage **page = &pages[number >> BIN_BITS];
    if (!*page)
        *page = new_page();
    HistogramBin *bin = &(*page)->bins[number % BINS_IN_PAGE];
    (*page)->count++;
    bin->count++;
    bin->least = bin->least < value ? bin->least : value;
    bin->greatest = bin->greatest > value ? bin->greatest : value;
}

static int compare_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void make_histogram(Distribution *distribution)
{
    distribution->pages = memory_alloc(PAGE_COUNT, sizeof(HistogramPage *));
    for (size_t i = 0; i < distribution->count; i++)
        add_to_histogram(distribution->pages, distribution->values[i]);
    free(distribution->values);
    distribution->values = NULL;
}

__attribute__((noinline)) static void keep_value(Distribution *distribution, double value)
{
    if (distribution->count == EXACT_OBSERVATIONS) {
        make_histogram(distribution);
        add_to_histogram(distribution->pages, value);
        return;
    }
    if (!distribution->count) {
        distribution->least = distribution->greatest = distribution->mean = value;
        if (distribution->threshold_count)
            qsort(distribution->thresholds, distribution->threshold_count, sizeof(Threshold), compare_numbers);
    }
    if (distribution->count == distribution->capacity) {
        const size_t capacity = (size_t)fmin(2.0 * (double)distribution->capacity + 8, EXACT_OBSERVATIONS);
        distribution->values = memory_resize(distribution->values, capacity, sizeof(double));
        distribution->capacity = capacity;
    }
    distribution->values[distribution->count] = value;
}

void distribution_add_limits(Distribution *distribution, const double *limits, size_t count)
{
    distribution->thresholds =
        memory_resize(distribution->thresholds, distribution->threshold_count + count, sizeof(Threshold));
    for (size_t i = 0; i < count; i++)
        if (isfinite(limits[i]))
            distribution->thresholds[distribution->threshold_count++] =
                (Threshold){limits[i] + rounding_error(limits[i]), 0};
}

/* Returns the place of the first threshold that is at least the value, or their count if there is none. */
static size_t find_threshold(const Distribution *distribution, double value)
{
    size_t low = 0, high = distribution->threshold_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (distribution->thresholds[middle].limit < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The squares are summed by Welford's method. The mean comes from the plain sum, which is exact for whole numbers. */
void distribution_add(Distribution *distribution, double value)
{
    if (distribution->pages)
        add_to_histogram(distribution->pages, value);
    else
        keep_value(distribution, value);
    if (distribution->threshold_count) {
        const size_t place = find_threshold(distribution, value);
        if (place < distribution->threshold_count)
            distribution->thresholds[place].count++;
    }
    const double deviation = value - distribution->mean;
    distribution->sum += value;
    distribution->mean = distribution->sum / (double)(int64_t)++distribution->count;
    distribution->squares += deviation * (value - distribution->mean);
    distribution->least = distribution->least < value ? distribution->least : value;
    distribution->greatest = distribution->greatest > value ? distribution->greatest : value;
}

double distribution_deviation(const Distribution *distribution)
{
    if (distribution->least == distribution->greatest)
        return 0;
    return sqrt(fabs(distribution->squares) / (double)(distribution->count - 1));
}

/* Counts the values that are at most the limit. They must be sorted. */
static size_t count_sorted(const double *values, size_t count, double limit)
{
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (values[middle] <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const double *sorted_values(Distribution *distribution)
{
    double *values = distribution->values;
    if (distribution->count - distribution->sorted > MOST_INSERTED) {
        qsort(values, distribution->count, sizeof *values, compare_numbers);
        distribution->sorted = distribution->count;
    }
    for (; distribution->sorted < distribution->count; distribution->sorted++) {
        const double value = values[distribution->sorted];
        const size_t place = count_sorted(values, distribution->sorted, value);
        memmove(values + place + 1, values + place, (distribution->sorted - place) * sizeof *values);
        values[place] = value;
    }
    return values;
}

static uint64_t page_count(const Distribution *distribution, size_t page)
{
    return distribution->pages[page] ? distribution->pages[page]->count : 0;
}

/* Returns the observation that has this many before it in ascending order. */
static double value_at(Distribution *distribution, uint64_t rank)
{
    if (!distribution->pages)
        return sorted_values(distribution)[rank];
    size_t page = page_number(distribution->greatest);
    uint64_t before = distribution->count - page_count(distribution, page);
    while (before > rank)
        before -= page_count(distribution, --page);
    const HistogramBin *bin = distribution->pages[page]->bins;
    for (rank -= before; rank >= bin->count; bin++)
        rank -= bin->count;
    if (rank == bin->count - 1)
        return bin->greatest;
    return bin->least + (bin->greatest - bin->least) * ((double)rank / (double)(bin->count - 1));
}

double distribution_quantile(Distribution *distribution, double share)
{
    if (!distribution->count)
        return 0;
    const double place = share * (double)(distribution->count - 1), whole = floor(place);
    const double low = value_at(distribution, (uint64_t)whole);
    return place == whole ? low : low + (place - whole) * (value_at(distribution, (uint64_t)whole + 1) - low);
}

static double count_in_bin(const HistogramBin *bin, double limit)
{
    if (limit < bin->least || limit >= bin->greatest)
        return limit < bin->least ? 0 : (double)bin->count;
    return 1 + floor((limit - bin->least) / (bin->greatest - bin->least) * (double)(bin->count - 1));
}

static double count_at_most(Distribution *distribution, double limit)
{
    if (!distribution->count || limit < distribution->least)
        return 0;
    if (limit >= distribution->greatest)
        return (double)distribution->count;
    if (!distribution->pages)
        return (double)count_sorted(sorted_values(distribution), distribution->count, limit);
    const size_t own = page_number(limit);
    uint64_t count = distribution->count;
    for (size_t page = own; page <= page_number(distribution->greatest); page++)
        count -= page_count(distribution, page);
    if (!distribution->pages[own])
        return (double)count;
    const HistogramBin *bins = distribution->pages[own]->bins, *last = bins + bin_number(limit) % BINS_IN_PAGE;
    for (const HistogramBin *bin = bins; bin < last; bin++)
        count += bin->count;
    return (double)count + count_in_bin(last, limit);
}

double distribution_count_within(Distribution *distribution, double limit)
{
    limit += rounding_error(limit);
    const size_t place = distribution->count ? find_threshold(distribution, limit) : distribution->threshold_count;
    if (place == distribution->threshold_count || distribution->thresholds[place].limit != limit)
        return count_at_most(distribution, limit);
    uint64_t count = 0;
    for (size_t i = 0; i <= place; i++)
        count += distribution->thresholds[i].count;
    return (double)count;
}

double distribution_count_below(Distribution *distribution, double limit)
{
    return count_at_most(distribution, nextafter(limit - rounding_error(limit), -INFINITY));
}

Distribution distribution_copy(const Distribution *distribution)
{
    Distribution copy = *distribution;
    copy.values = distribution->values ? memory_copy(distribution->values, distribution->count, sizeof(double)) : NULL;
    copy.capacity = distribution->count;
    copy.thresholds = distribution->threshold_count
                          ? memory_copy(distribution->thresholds, distribution->threshold_count, sizeof(Threshold))
                          : NULL;
    copy.pages = distribution->pages ? memory_alloc(PAGE_COUNT, sizeof(HistogramPage *)) : NULL;
    for (size_t i = 0; copy.pages && i < PAGE_COUNT; i++)
        if (distribution->pages[i])
            copy.pages[i] = memory_copy(distribution->pages[i], 1, sizeof(HistogramPage));
    return copy;
}

void distribution_free(Distribution *distribution)
{
    for (size_t i = 0; distribution->pages && i < PAGE_COUNT; i++)
        free(distribution->pages[i]);
    free((void *)distribution->pages);
    free(distribution->values);
    free(distribution->thresholds);
}
