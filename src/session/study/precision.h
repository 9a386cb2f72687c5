/* Judges whether a point has had enough replications for the precision that was asked for, and tells of those points
 * that ran out of them first. */
#ifndef IMITAK_SESSION_STUDY_PRECISION_H
#define IMITAK_SESSION_STUDY_PRECISION_H

#include "src/session/study/rows.h"

/* It is ready when zeroed. */
typedef struct {
    uint64_t short_points; /* So many points were ended without the precision. */
} Precision;

/* Tells whether the present point of the rows needs no more replications than it has had. If it does, and has had as
 * many as the design allows, a warning names the results that fall short. */
bool precision_judge(Precision *precision, const StudyRows *rows, uint64_t replications, Diagnostics *diagnostics);

/* Says in the section whether the precision was reached. `is_whole` tells that every point was judged to its end. */
void precision_finish(const Precision *precision, const StudyRows *rows, bool is_whole, Diagnostics *diagnostics);

#endif
