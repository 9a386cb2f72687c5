/* Says which objects keep a distribution. Every tally does. Any other object keeps that of its waits only if the model
 * asks for it, or the run's options do, so that a model which does not ask pays nothing. */
#ifndef IMITAK_RUNTIME_SCHEME_STATE_OBSERVATIONS_H
#define IMITAK_RUNTIME_SCHEME_STATE_OBSERVATIONS_H

#include "runtime/scheme/state/state.h"

/* Makes the distributions. The constants must have their values. */
void observations_prepare(SchemeState *state);

/* Does nothing during the warm-up, or if the object keeps no distribution. */
static inline void observations_add(const SchemeState *state, int object, double value)
{
    const int distribution = state->nodes[object].distribution;
    if (distribution && state->warmed_up)
        distribution_add(&state->distributions[distribution], value);
}

#endif
