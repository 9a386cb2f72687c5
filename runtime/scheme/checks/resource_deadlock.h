/* Finds signals that hold resources and wait for each other's, so that none of them can ever go on. */
#ifndef IMITAK_RUNTIME_SCHEME_CHECKS_RESOURCE_DEADLOCK_H
#define IMITAK_RUNTIME_SCHEME_CHECKS_RESOURCE_DEADLOCK_H

#include "runtime/scheme/state/state.h"

/* Warns if there are any. Call it at the end of a run. */
void resource_deadlock_report(SchemeState *state, Diagnostics *diagnostics);

#endif
