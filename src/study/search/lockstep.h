/* GSL and NLopt ask for one point at a time, whereas the engine is quickest with many. So several searches are run in
 * lockstep: when each has asked its question, all the questions go to the oracle in one call. They go in the order of
 * the searches, so nothing depends on timing. */
#ifndef IMITAK_STUDY_SEARCH_LOCKSTEP_H
#define IMITAK_STUDY_SEARCH_LOCKSTEP_H

#include "src/study/search/oracle.h"

/* A task may run on a thread of its own, so it must change only what belongs to its number. It has the arena to itself,
 * until it returns. */
typedef void LockstepTask(void *data, size_t number, Oracle oracle, Arena *arena);

/* Calls the task for each number below `count`, and returns when all have ended. The oracle is called only on the
 * caller's thread, and only while every task waits. */
void lockstep_run(Oracle oracle, size_t count, LockstepTask *task, void *data);

#endif
