/* A signal that can start at once needs no place, so a full aggregate lets it in from a blocked sender. Where counting
 * the free channels cannot tell whether it would start, the control operator asks here. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_BLOCKING_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_BLOCKING_H

#include "runtime/scheme/control/candidate.h"

/* Returns the best of the held signals that could start at a node now, or 0. Its priority is then
 * the one that it would have there. Call it only when none of the node's own signals can start. */
int blocking_find_startable(SchemeState *state, int object);

/* Returns the signal that has been held longest on its way to a node. There must be one. */
int blocking_find_oldest(const SchemeState *state, int object);

/* Lets a startable signal in, and starts its work before its sender can take the resources again. */
void blocking_start(SchemeState *state, int signal);

/* Call before a candidate starts at a node that has blocked senders. The place that it frees may be given out
 * beforehand, since the newcomer might go before it. In that case this starts the better of them, and returns true. */
bool blocking_admit_rival(SchemeState *state, int object, const StartCandidate *candidate);

#endif
