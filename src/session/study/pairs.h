/* Subtracts from each run the baseline's run of the same replication. Both have the same random streams, so most of the
 * luck cancels. */
#ifndef IMITAK_SESSION_STUDY_PAIRS_H
#define IMITAK_SESSION_STUDY_PAIRS_H

#include "src/study/batch.h"

/* The caller sets the first three members, and zeroes the rest. */
typedef struct {
    const Design *design; /* This is the present round. */
    bool subtracts_time;  /* In a final design the time is a result too. Otherwise a row keeps its own. */
    bool *is_lone; /* It has a flag for each result, which is set if only one run of some pair had that result. */

    Batch baseline, difference;
    Batch subtracted;        /* It has the baseline's row for each row of the difference. */
    uint64_t baseline_point; /* The kept runs are of this point of the round. */
    const Record *cursor;    /* This kept run was the last to be looked at. It may be NULL. */
    bool has_lone_rows;      /* Some row was left out, since the other run of its pair had none at that time. */
} Pairs;

/* Keeps a run of a baseline. Those of an earlier baseline are forgotten. */
void pairs_keep(Pairs *pairs, const Record *record);

/* Forgets the kept runs, as must be done before each round. */
void pairs_forget(Pairs *pairs);

/* Returns a record of the differences from a point of the round, which lasts until the next call. It has the drawn
 * values of the given run, and no notices. It has failed if either run has, and is interrupted if the baseline's run
 * was not made. */
const Record *pairs_subtract(Pairs *pairs, const Record *record, size_t baseline);

void pairs_release(Pairs *pairs);

#endif
