/* Makes a run again, from its options and its journal. */
#ifndef IMITAK_RUNTIME_REPLAY_H
#define IMITAK_RUNTIME_REPLAY_H

#include "runtime/evaluate/tracer.h"
#include "runtime/run.h"

/* Repeats a failed run in silence, with the tracer on the code that failed. Returns the slot at which the replay failed
 * at that same step, or NO_SLOT if it did not, as when it is interrupted. */
Slot replay_fault(const Run *failed, Tracer *tracer);

#endif
