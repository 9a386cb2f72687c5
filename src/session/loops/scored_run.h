/* Makes one run of a job's present model, and scores its links. */
#ifndef IMITAK_SESSION_LOOPS_SCORED_RUN_H
#define IMITAK_SESSION_LOOPS_SCORED_RUN_H

#include "src/analyse/loops/recorder.h"
#include "src/session/job.h"

/* Zero it before use. Its owner must call scored_run_free even if memory runs out. */
typedef struct {
    Arena *arena;
    Run *run;
    LinkRecorder *recorder;
    Ending ending;
} ScoredRun;

/* Returns false, with an error, if the model is too large. A run that fails or is interrupted gives an error too, but
 * keeps the scores so far. */
bool scored_run_make(ScoredRun *scored, Job *job, LinkPurpose purpose, Dialogue dialogue);

/* Leaves it ready for another run. */
void scored_run_free(ScoredRun *scored);

#endif
