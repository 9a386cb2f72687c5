/* A search's own runs are silent, and record only its outcomes. This makes one of them again, alone, to show it. */
#ifndef IMITAK_SESSION_ANALYSIS_SINGLE_RUN_H
#define IMITAK_SESSION_ANALYSIS_SINGLE_RUN_H

#include "src/session/analysis/analysis.h"

/* It is shown step 0 and each later step at which the run stops. It returns how many steps may be taken before it is
 * called again, or 0 to end the run. */
typedef uint64_t StepVisitor(void *data, const Run *run);

/* Makes the first replication at the point that a search has found, and passes on its warnings. Its columns are the
 * outcomes. */
void single_run_follow(Analysis *analysis, const double *values, StepVisitor *visit, void *data);

/* Makes that run to its end, for its warnings alone. */
void single_run_finish(Analysis *analysis, const double *values);

/* If the job names columns to print, adds a table of their last values at that point. */
void single_run_add_printed(Analysis *analysis, const double *values);

/* Warns of the response's failed runs, if there were any, and explains the first. The translated `consequence` says
 * what became of them. If it is NULL they have left no answer, which is an error. */
void single_run_report_failures(Analysis *analysis, const char *consequence);

#endif
