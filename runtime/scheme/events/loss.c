#include "runtime/scheme/events/loss.h"

#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/control/resource.h"
#include "runtime/scheme/state/counters.h"
#include "runtime/scheme/state/queue.h"

static void count_at_resources(SchemeState *state, int signal, const Station *station)
{
    const Needs needs = demand_needs(state, signal, &station->uses, false);
    for (size_t i = 0; i < needs.count; i++)
        UPDATE_COUNTERS(state, needs.items[i].id, state->signals[signal].type, count_lost, 1);
    if (station->tracks_demand)
        demand_close(state, signal);
}

void loss_handle(SchemeState *state, int signal)
{
    Signal *lost = &state->signals[signal];
    const Station *station = state_station(state, lost->station);
    if (station->uses.count)
        count_at_resources(state, signal, station);
    UPDATE_COUNTERS(state, lost->object, lost->type, count_lost, 1);
    state_changed(state, lost->object);
    if (station->alternative) {
        lost->output = clause_exit(state, station->alternative, signal);
        queue_add(state->signals, &state->forwarded, signal);
        return;
    }
    if (lost->process)
        UPDATE_COUNTERS(state, lost->process, lost->type, count_lost, 1);
    UPDATE_COUNTERS(state, 0, lost->type, count_lost, 1);
    state->balance.lost++;
    resource_free_all(state, signal);
    signal_free(state, signal);
}
