/* A batch is what some consecutive runs have given, as plain bytes that can be sent to another process. Each run has a
 * record, which is followed by its drawn values, its rows, the points of its graphs and its notices. */
#ifndef IMITAK_STUDY_BATCH_H
#define IMITAK_STUDY_BATCH_H

#include "src/study/design.h"

/* A zeroed batch is empty. The size is always a multiple of 8, so that the numbers in it are aligned. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} Batch;

typedef enum { OUTCOME_FINISHED, OUTCOME_FAILED, OUTCOME_INTERRUPTED } Outcome;

typedef struct {
    uint64_t size;  /* It counts the bytes up to the next record. */
    uint64_t index; /* It is the run's number in the design. */
    uint64_t outcome, seed, steps;
    uint64_t row_count, point_count;
    double values[];
} Record;

/* A notice is a warning or an error of a run, already turned into the text that the user sees. */
typedef struct {
    uint64_t size;
    uint64_t key; /* A warning has the same key in whichever run it is given, and an error has 0. */
    char text[];
} Notice;

/* Adds room at the end and returns it, not zeroed. The pointer is good until the next call. */
void *batch_extend(Batch *batch, size_t size);
void batch_add_notice(Batch *batch, uint64_t key, const char *text);
void batch_free(Batch *batch);

/* Both return the first item if `previous` is NULL, and NULL after the last. */
const Record *batch_next(const Batch *batch, const Record *previous);
const Notice *record_next_notice(const Design *design, const Record *record, const Notice *previous);

/* The points of the graphs have the form of rows, and are numbered on from the last row. */
static inline const double *record_row(const Design *design, const Record *record, size_t row)
{
    return record->values + design->drawn.count + row * design_row_width(design);
}

/* The keys of the warnings that have been given. A zeroed set is empty. */
typedef struct {
    uint64_t keys[MAX_DIAGNOSTICS];
    size_t count;
} SeenWarnings;

/* Adds a key. Returns false if it was there already, or if the set is full. */
bool seen_warnings_add(SeenWarnings *seen, uint64_t key);

/* Only the first few failed runs are explained, since failures mostly have one cause. */
enum { MAX_EXPLAINED = 5 };

/* Says whether the user should see a notice of a run that comes after so many failed ones. A warning is shown once. */
bool notice_is_shown(const Notice *notice, SeenWarnings *seen, uint64_t earlier_failures);

#endif
