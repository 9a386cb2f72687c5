/* Tells the user of the runs that failed during an analysis. */
#ifndef IMITAK_SESSION_ANALYSIS_FAILED_RUNS_H
#define IMITAK_SESSION_ANALYSIS_FAILED_RUNS_H

#include "src/session/analysis/analysis.h"

/* Warns of the response's failed runs, if there were any, and explains the first. The translated `consequence` says
 * what became of them. If it is NULL they have left no answer, which is an error. */
void failed_runs_report(Analysis *analysis, const char *consequence);

#endif
