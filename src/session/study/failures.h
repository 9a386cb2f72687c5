/* Tells the user of the warnings and failures in a study, without repeating itself a thousand times. */
#ifndef IMITAK_SESSION_STUDY_FAILURES_H
#define IMITAK_SESSION_STUDY_FAILURES_H

#include "src/session/study/request.h"

/* The caller sets the first four members, and zeroes the rest. */
typedef struct {
    const Job *job;
    const StudyRequest *request;
    const Design *design;
    size_t run; /* It says which of the file's runs is studied, counting from 0. */

    SeenWarnings seen_warnings;
    uint64_t count;
} Failures;

/* Prints a run's new warnings to the job's messages. A failed run is also named, and the first few are explained. */
void failures_take(Failures *failures, const Record *record);

/* Adds the error that counts the failed runs, if there were any. */
void failures_finish(const Failures *failures, uint64_t failed, uint64_t total);

#endif
