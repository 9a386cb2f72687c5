/* Makes the runs of a job one after another, and streams their rows to its outputs. */
#ifndef IMITAK_SESSION_RUN_H
#define IMITAK_SESSION_RUN_H

#include "src/session/job.h"

/* A zeroed member asks for nothing. */
typedef struct {
    const char *trace_path; /* This file receives the phase trajectories of a scheme, as CSV. */

    /* Messages call the trace and the request's other files by these names. They are needed only with a trace. */
    const char *trace_origin, *files_origin;

    const char
        *no_rows_hint; /* This tells, in the words of the front end, what to do about a run that shows nothing. */

    bool skips_exports; /* XLWRITE writes nothing. */

    /* It is called when PAUSE acts in the file's run `index`, counted from 0, and returns whether to go on. */
    bool (*pause)(Job *job, size_t index, Run *run);
} RunRequest;

/* Reads the model and makes its runs. A run that fails, or does not compile, does not stop the others. Returns false if
 * some output is not written. Every fault is in the job's diagnostics. */
bool run_job(Job *job, const RunRequest *request);

#endif
