/* A constant that a study varies or draws takes those values in every rerun, even in one that sets it. Such a rerun may
 * then only repeat another, which its title does not show. */
#ifndef IMITAK_SESSION_STUDY_OVERRIDDEN_H
#define IMITAK_SESSION_STUDY_OVERRIDDEN_H

#include "src/session/study/request.h"

/* Warns of each change of the file's run, counted from 0, that its design wholly replaces. */
void overridden_warn(const Job *job, const StudyRequest *request, const Design *design, size_t run);

#endif
