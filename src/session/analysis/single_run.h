/* A search's own runs are silent, and record only its outcomes. This makes one of them again, alone, to show it. */
#ifndef IMITAK_SESSION_ANALYSIS_SINGLE_RUN_H
#define IMITAK_SESSION_ANALYSIS_SINGLE_RUN_H

#include "src/session/analysis/answer.h"

/* It is shown step 0 and each later step at which the run stops. It returns how many steps may be taken before it is
 * called again, or 0 to end the run. */
typedef uint64_t StepVisitor(void *data, const Run *run);

/* The design is compiled at the point, as `imitak run` would compile it with the same changes. */
typedef struct {
    Design *design; /* It is NULL if the point does not compile. */
    uint64_t replication;
    Diagnostics *diagnostics; /* It has the errors of compiling or else those of the run. The caller frees it. */
} SingleRun;

SingleRun single_run_compile(const Analysis *analysis, DesignRequest request, Trial trial);
void single_run_make(const Analysis *analysis, const SingleRun *single, StepVisitor *visit, void *data);

/* Makes the first replication at the point that a search has found, and passes on its warnings. Its columns are the
 * outcomes. */
void single_run_follow(Analysis *analysis, const double *values, StepVisitor *visit, void *data);

/* Makes that run to its end, for its warnings alone. */
void single_run_finish(Analysis *analysis, const double *values);

/* If the job names columns to print, adds a table of their last values at that point. */
void single_run_add_printed(Analysis *analysis, const double *values);

#endif
