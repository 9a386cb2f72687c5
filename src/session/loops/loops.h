/* Finds the feedback loops of each run of a job, and reports them to its outputs. */
#ifndef IMITAK_SESSION_LOOPS_LOOPS_H
#define IMITAK_SESSION_LOOPS_LOOPS_H

#include "src/session/job.h"

/* With `over_time`, the main table has the shares at each time. A run that fails or is interrupted is reported as far
 * as it went. Returns false if some output is not written. Every fault is in the job's diagnostics. */
bool loops_job(Job *job, bool over_time);

#endif
