/* Failures and repairs. An aggregate is broken while any of its FAIL statements has struck and is not repaired yet. */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_FAILURE_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_FAILURE_H

#include "runtime/scheme/state/state.h"

/* Call at the start of the run. Each repair draws the next uptime itself. */
void failure_draw_uptime(SchemeState *state, int failure);

/* Resumes or pauses the uptimes of an aggregate, according to their WHEN clauses. */
void failure_follow_conditions(SchemeState *state, int object);

/* These handle EVENT_FAILURE and EVENT_REPAIR. */
void failure_occur(SchemeState *state, int failure);
void failure_repair(SchemeState *state, int failure);

/* Returns the first of an aggregate's waiting repairs that can have its resources now, or -1. */
int failure_find_repair(SchemeState *state, int object);
void failure_start_repair(SchemeState *state, int failure);

#endif
