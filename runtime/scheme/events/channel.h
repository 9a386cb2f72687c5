/* The delay operator and the transition operator: a channel holds a batch for the time of its work, and each change of
 * its state is recorded, with the contacts that the signal passes between. */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_CHANNEL_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_CHANNEL_H

#include "runtime/scheme/state/state.h"

/* Starts work in a free channel, on the batch whose first signal is given. The work ends at the time `due`. */
void channel_activate(SchemeState *state, int station, int signal, double due);

/* Handles EVENT_END: sends on each signal of the batch, and blocks the channel if one cannot leave. */
void channel_finish(SchemeState *state, int channel);

/* Call as a finished signal leaves its channel. The channel becomes idle when the last has left. */
void channel_release_signal(SchemeState *state, int signal);

/* Interrupts the work in a channel. The batch frees what it took by USE, and waits to resume. */
void channel_interrupt(SchemeState *state, int channel);

/* Pauses or resumes all the channels of an aggregate. Call when it has broken down, or works again. */
void channel_update_broken(SchemeState *state, int object);

/* Does to the paused work of a broken aggregate what a failure's clause WORK says. */
void channel_spoil_work(SchemeState *state, int object, BrokenWork work);

#endif
