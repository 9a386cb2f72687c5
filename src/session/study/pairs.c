#include "src/session/study/pairs.h"

#include <math.h>
#include <string.h>

/* Runs with different steps may reach one time by different roundings. */
static const double TIME_TOLERANCE = 1e-13;

typedef struct {
    const double *first;
    uint64_t count;
} RowList;

void pairs_forget(Pairs *pairs)
{
    pairs->baseline.size = 0;
    pairs->cursor = NULL;
}

/* A baseline that is reported too is subtracted from itself as it comes, so the cursor follows the newest run. */
void pairs_keep(Pairs *pairs, const Record *record)
{
    const uint64_t point = record->index / pairs->design->replications;
    if (point != pairs->baseline_point)
        pairs_forget(pairs);
    pairs->baseline_point = point;
    pairs->cursor = memcpy(batch_extend(&pairs->baseline, record->size), record, record->size);
}

/* Returns NULL if an interrupt has left the replication out. */
static const Record *find_partner(Pairs *pairs, const Record *record, size_t baseline)
{
    const uint64_t replications = pairs->design->replications;
    const uint64_t index = baseline * replications + record->index % replications;
    if (!pairs->cursor || pairs->cursor->index > index)
        pairs->cursor = batch_next(&pairs->baseline, NULL);
    while (pairs->cursor && pairs->cursor->index < index)
        pairs->cursor = batch_next(&pairs->baseline, pairs->cursor);
    return pairs->cursor && pairs->cursor->index == index ? pairs->cursor : NULL;
}

static void append_difference(Pairs *pairs, const double *own, const double *other)
{
    const size_t width = design_row_width(pairs->design);
    double *row = batch_extend(&pairs->difference, width * sizeof *row);
    row[0] = pairs->subtracts_time ? own[0] - other[0] : own[0];
    for (size_t i = 1; i < width; i++)
        row[i] = own[i] - other[i];
    memcpy(batch_extend(&pairs->subtracted, width * sizeof *row), other, width * sizeof *row);
}

/* The arrays of a model have the same sizes throughout a run, so one row tells. */
static void find_lone_results(const Pairs *pairs, const double *own, const double *other)
{
    for (size_t i = 0; i < pairs->design->results.count; i++)
        pairs->is_lone[i] |= !isnan(own[1 + i]) != !isnan(other[1 + i]);
}

/* Last rows make a pair whenever they came, and others if they have one time. Returns the number of pairs. */
static uint64_t subtract_rows(Pairs *pairs, RowList own, RowList other)
{
    const size_t width = design_row_width(pairs->design);
    uint64_t count = 0;
    for (uint64_t i = 0, k = 0; i < own.count && k < other.count;) {
        const double *a = own.first + i * width, *b = other.first + k * width;
        const bool is_pair = pairs->design->final || fabs(*a - *b) <= TIME_TOLERANCE * fabs(*a);
        if (is_pair)
            append_difference(pairs, a, b);
        count += is_pair;
        i += is_pair || *a < *b;
        k += is_pair || !(*a < *b);
    }
    return count;
}

static RowList rows_of(const Design *design, const Record *record)
{
    return (RowList){record_row(design, record, 0), record->row_count};
}

static RowList points_of(const Design *design, const Record *record)
{
    return (RowList){record_row(design, record, record->row_count), record->point_count};
}

static Outcome outcome_of(const Record *record, const Record *partner)
{
    if (!partner)
        return OUTCOME_INTERRUPTED;
    return (Outcome)(record->outcome == OUTCOME_FINISHED ? partner->outcome : record->outcome);
}

const Record *pairs_subtract(Pairs *pairs, const Record *record, size_t baseline)
{
    const Design *design = pairs->design;
    const Record *partner = find_partner(pairs, record, baseline);
    const size_t head = sizeof *record + design->drawn.count * sizeof(double);
    pairs->difference.size = pairs->subtracted.size = 0;
    memcpy(batch_extend(&pairs->difference, head), record, head);
    const uint64_t rows = partner ? subtract_rows(pairs, rows_of(design, record), rows_of(design, partner)) : 0;
    const uint64_t points = partner ? subtract_rows(pairs, points_of(design, record), points_of(design, partner)) : 0;

    Record *difference = (Record *)pairs->difference.bytes;
    difference->size = pairs->difference.size;
    difference->outcome = outcome_of(record, partner);
    difference->row_count = rows;
    difference->point_count = points;
    if (!partner || difference->outcome != OUTCOME_FINISHED)
        return difference;
    difference->steps = record->steps > partner->steps ? record->steps : partner->steps;
    pairs->has_lone_rows |= rows < record->row_count || rows < partner->row_count;
    if (rows)
        find_lone_results(pairs, record_row(design, record, 0), record_row(design, partner, 0));
    return difference;
}

void pairs_release(Pairs *pairs)
{
    batch_free(&pairs->baseline);
    batch_free(&pairs->difference);
    batch_free(&pairs->subtracted);
    pairs->cursor = NULL;
}
