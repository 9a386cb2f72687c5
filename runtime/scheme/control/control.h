/* The control operator: decides which waiting work starts. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_CONTROL_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_CONTROL_H

#include "runtime/scheme/state/state.h"

static inline bool control_is_due(const SchemeState *state)
{
    return state->woken.first | state->first_unsettled;
}

/* Examines every object that has been woken, and starts all the work that can start at this instant. */
void control_start_work(SchemeState *state);

#endif
