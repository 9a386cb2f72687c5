/* Runs a model to find what its causal diagram shows. */
#ifndef IMITAK_SESSION_LOOPS_CAUSAL_H
#define IMITAK_SESSION_LOOPS_CAUSAL_H

#include "src/report/diagram/diagram.h"
#include "src/session/job.h"

/* The job must have a model. `loop` names the loop to mark, as loops_job names it, or is NULL. The result is in the
 * job's arena. Returns NULL after an error, which a run that fails gives too. */
const CausalDiagram *causal_diagram_find(Job *job, const char *loop);

#endif
