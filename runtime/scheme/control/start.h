/* Starts the work that the control operator has chosen. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_START_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_START_H

#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/candidate.h"
#include "runtime/scheme/state/calendar.h"

/* Evaluates DELAY for a signal, and returns the time at which its work will end. */
__attribute__((always_inline)) static inline double start_end_of_work(SchemeState *state, const Station *station,
                                                                      int signal)
{
    clause_set_signal(state, signal);
    if (!station->delay)
        return state->now;
    return calendar_after(state, clause_duration(state, station->delay, station->object), station->delay->random);
}

/* Nothing may have changed since the candidate was found. */
void start_candidate(SchemeState *state, const StartCandidate *candidate);

#endif
