/* Waiting lists hold the nodes that wait for a resource with many users. Work starts in the same order as if every user
 * were examined whenever a unit is freed, but a node is examined only when its turn has come. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_WAITLIST_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_WAITLIST_H

#include "runtime/scheme/state/state.h"

/* Call when a node cannot start the work or the repair that is next, and has these lists for its resources. */
void waitlist_join(SchemeState *state, int object, const IntList *lists, int signal);

/* Wakes the first node on a list, if the resource has the units. The list then enters SchemeState.requests for its next
 * node, with the owner ~list. Call this when units are freed, and when that entry comes first. */
void waitlist_release(SchemeState *state, int list);

#endif
