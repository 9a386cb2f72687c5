/* A constant that the request sets has that value in every rerun, even in one that sets it too. Such a rerun may then
 * only repeat another, which its title does not show. */
#ifndef IMITAK_SESSION_RERUN_CHANGES_H
#define IMITAK_SESSION_RERUN_CHANGES_H

#include "src/session/job.h"

/* Warns of each change of the file's run, counted from 0, that the request's own sets wholly replace. It says nothing
 * if the job makes only one run. */
void rerun_changes_warn(const Job *job, size_t run);

#endif
