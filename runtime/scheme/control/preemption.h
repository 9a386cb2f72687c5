/* Chooses the work to interrupt: that of the lowest priority, and among equals the last to start. An aggregate
 * interrupts its own work to free a channel, and an activity interrupts any work to free the units of a resource. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_PREEMPTION_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_PREEMPTION_H

#include "runtime/scheme/state/state.h"

/* Call whenever work has just started or resumed in a channel, at a node where some work can be interrupted. `needs`
 * are the resources that it has taken. */
void preemption_add_work(SchemeState *state, int channel, const Needs *needs);

/* Returns the channel of an aggregate's first victim, or 0 if it has no work in progress. */
int preemption_find_victim(SchemeState *state, int object);

/* Tells whether the needs could be met by interrupting work of a lower priority. If so, the owners of the items of
 * SchemeState.victims are the channels to interrupt. */
bool preemption_find_victims(SchemeState *state, const Needs *needs, double priority);

#endif
