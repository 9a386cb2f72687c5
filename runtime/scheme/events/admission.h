/* Decides what becomes of a signal that finds all the places of an aggregate taken. It needs no place if it can start
 * at that instant. */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_ADMISSION_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_ADMISSION_H

#include "runtime/scheme/state/calendar.h"

/* Tells whether the receiver of a link would block this signal now. A receiver that is not predictable may still let it
 * in, as blocking.h says. */
bool admission_is_blocked(const SchemeState *state, const Signal *signal, const Link *link);

/* Admits or loses a signal that has come to its object, at which as many signals wait as there are places. */
void admission_decide(SchemeState *state, int signal, const Intake *intake);

/* Handles EVENT_RECOUNT and EVENT_OVERFLOW. The signal is lost unless it has a place now, or a channel at a recount. */
void admission_judge(SchemeState *state, int signal, EventKind kind);

/* Fails the run if the constant capacity of a node is too small for one of its batches ever to form. */
void admission_check_capacity(SchemeState *state, int object);

#endif
