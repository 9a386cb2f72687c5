/* The part of ending a run that the event loop calls. The driver's part is declared in scheme.h. */
#ifndef IMITAK_RUNTIME_SCHEME_TERMINATION_H
#define IMITAK_RUNTIME_SCHEME_TERMINATION_H

#include "runtime/scheme/state/state.h"

/* Evaluates the FINISH conditions that have one of these ClauseDependency flags, and sets SchemeState.finished if one
 * holds. */
void termination_ask_finish(SchemeState *state, unsigned dependencies);

#endif
