/* Tells the user of the warnings and failures in a study, without repeating itself a thousand times. */
#ifndef IMITAK_CLI_STUDY_FAILURES_H
#define IMITAK_CLI_STUDY_FAILURES_H

#include "src/cli/job.h"
#include "src/cli/progress.h"
#include "src/study/batch.h"

/* Set the first four members, and zero the rest. */
typedef struct {
    const Job *job;
    const Design *design;
    size_t run; /* of the file, from 0 */
    Progress *progress;

    Heard heard;
    uint64_t count;
} Failures;

/* Prints a run's new warnings. If it failed: the cause, for the first few, and the command that repeats it. */
void failures_take(Failures *failures, const Record *record);

/* Adds the error that counts them, if there were any. */
void failures_finish(const Failures *failures);

#endif
