/* What becomes of a signal that a node turns away, or that gives up waiting, or whose work a breakdown spoils. */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_LOSS_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_LOSS_H

#include "runtime/scheme/state/state.h"

/* Counts a signal as lost at its station, and either gives it to the station's ELSE or frees it. It must be in no queue
 * and no channel. Call transfer_finish afterwards. */
void loss_handle(SchemeState *state, int signal);

#endif
