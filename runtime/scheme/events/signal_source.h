/* Handles the arrivals of signals, from SOURCE statements and from processes. `index` is a position in Scheme.sources.
 */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_SIGNAL_SOURCE_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_SIGNAL_SOURCE_H

#include "runtime/scheme/state/state.h"

/* Schedules the first arrival. */
void signal_source_start(SchemeState *state, int index);

/* Handles EVENT_ARRIVAL: makes the signals, sends them on, and schedules the next arrival. */
void signal_source_arrive(SchemeState *state, int index);

/* Tells whether the source's event is its closing, and not an arrival. */
bool signal_source_is_closing(const SchemeState *state, int index);

/* Reads again each RATE that has one of these ClauseDependency flags, and moves its next arrival if it has changed. */
void signal_source_follow_rates(SchemeState *state, unsigned dependencies);

/* Does the same for every RATE, after a constant has been changed from outside. */
void signal_source_note_external_change(SchemeState *state);

#endif
