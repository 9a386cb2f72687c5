/* Judges whether a point has had enough replications for the precision that was asked for, and tells of those points
 * that ran out of them first. */
#ifndef IMITAK_SESSION_STUDY_PRECISION_H
#define IMITAK_SESSION_STUDY_PRECISION_H

#include "src/session/study/rows.h"

/* It is ready when zeroed. */
typedef struct {
    uint64_t short_points; /* So many points were ended without the precision. */
    bool has_varied;       /* Some result had a spread at some point. */

    /* Each of the accumulator's columns has a flag, which is set if it never varied at some point of a random model.
     * No such point had fewer runs than `constant_runs`. The flags are NULL until one is set. */
    bool *is_constant;
    uint64_t constant_runs;
} Precision;

/* Tells whether the present point of the rows is to end after so many replications. If it ends only because the design
 * allows no more, a warning says what falls short. */
bool precision_judge(Precision *precision, const StudyRows *rows, uint64_t replications, Diagnostics *diagnostics);

/* Says in the section whether the precision was reached, and which results never varied. `is_whole` tells that every
 * point was judged to its end. */
void precision_finish(const Precision *precision, const StudyRows *rows, bool is_whole, Diagnostics *diagnostics);

#endif
