/* Finds the feedback loops of one run of a job, and reports them to its outputs. */
#ifndef IMITAK_SESSION_LOOPS_LOOPS_H
#define IMITAK_SESSION_LOOPS_LOOPS_H

#include "src/session/job.h"

typedef struct {
    bool over_time; /* The main table has the shares at each time. */

    /* If the file has several runs and the job chooses none, the first is taken, and a note says so with this
     * translated hint. */
    const char *run_hint;
} LoopsRequest;

/* A run that fails or is interrupted is reported as far as it went. Returns false if some output is not written. Every
 * fault is in the job's diagnostics. */
bool loops_job(Job *job, const LoopsRequest *request);

#endif
