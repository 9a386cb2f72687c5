/* Asks the waiting signals the conditions WHEN and LEAVE. Queues are given by their numbers in SchemeState.queues. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_CONDITION_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_CONDITION_H

#include "runtime/scheme/state/state.h"

/* Call when a signal comes to a station that uses details, unless it has just been tried there. */
void condition_forget_answers(SchemeState *state, int signal);

/* Puts a signal in a queue of a station, as subqueue_add does. */
void condition_add_signal(SchemeState *state, const Station *station, int queue, int signal);

/* Asks WHEN of the head of a queue, which must be the current signal, at a station that is not selective. */
bool condition_holds(SchemeState *state, int station, int head);

/* Finds up to `wanted` signals of a queue for which a selective station's WHEN holds. Returns how many it found. They
 * are the owners of the first items to pop from SchemeState.selection, in the order of service. For the
 * random discipline, an item's `order` is the bits of its StartCandidate.random_key. */
int condition_select(SchemeState *state, const Station *station, int queue, int wanted);

/* Makes the signals for which LEAVE holds give up waiting at a node. Call transfer_finish afterwards. */
void condition_dismiss(SchemeState *state, int object);

#endif
