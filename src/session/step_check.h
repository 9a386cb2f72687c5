/* Tells how much the results of a job owe to the size of its step. */
#ifndef IMITAK_SESSION_STEP_CHECK_H
#define IMITAK_SESSION_STEP_CHECK_H

#include "src/session/job.h"

/* Makes each run of a job that has been read with its own DT and with half of it, and writes a table of what changes.
 * For people it adds a verdict. Returns whether every change is under 1%. Every fault is in the job's diagnostics. */
bool step_check_job(Job *job);

#endif
