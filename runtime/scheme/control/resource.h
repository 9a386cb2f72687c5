/* Resources are sets of units that operations, activities and repairs share. The units that a batch takes are held by
 * its first signal. Lists of needs are given here with nothing left to compute. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_RESOURCE_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_RESOURCE_H

#include "runtime/scheme/state/state.h"

/* Tells whether all of `needs` can be taken at once. */
static inline bool resource_is_free(const SchemeState *state, const Needs *needs)
{
    for (const Need *need = needs->items; need < VEC_END(*needs); need++)
        if (resource_free_units(state, need->id) < need->count)
            return false;
    return true;
}

/* Does the same where `victim` is a signal whose work would be interrupted, so that its
 * units count as free, or 0. */
bool resource_can_take(const SchemeState *state, const Needs *needs, int victim);

/* Returns the units of a resource that a signal would free if its work were interrupted. */
int resource_used_by(const SchemeState *state, int signal, int resource);

/* `has_demand` says whether the signal has waited with demands. */
void resource_take(SchemeState *state, const Needs *needs, int signal, bool has_demand);

/* Frees what a signal has taken, except what it still holds by HOLD and what the station keeps, and closes its
 * demands. */
void resource_end_work(SchemeState *state, int signal, const Station *station);

/* Frees what a signal took by the USE of its present work, which the resources do not count as served. */
void resource_interrupt_work(SchemeState *state, int signal);

/* Frees everything that a signal has. */
void resource_free_all(SchemeState *state, int signal);

/* Call when a resource has gained free units. */
void resource_wake_users(SchemeState *state, int resource);

#endif
