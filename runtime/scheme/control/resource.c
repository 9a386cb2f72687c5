/* A resource has no queue of its own. Signals wait at their stations, and a freed unit wakes the nodes that use it,
 * all at once or through waiting lists. */
#include "runtime/scheme/control/resource.h"

#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/control/waitlist.h"
#include "runtime/scheme/state/counters.h"
#include "runtime/scheme/state/subqueue.h"

/* Returns the signal's holding of this resource, or 0. It has at most one for each resource. */
static int find_holding(const SchemeState *state, int signal, int resource)
{
    int holding = state->signals[signal].holding;
    while (holding && state->holdings[holding].resource != resource)
        holding = state->holdings[holding].next;
    return holding;
}

int resource_used_by(const SchemeState *state, int signal, int resource)
{
    const int holding = find_holding(state, signal, resource);
    return holding ? state->holdings[holding].used : 0;
}

bool resource_can_take(const SchemeState *state, const Needs *needs, int victim)
{
    for (const Need *need = needs->items; need < VEC_END(*needs); need++)
        if (resource_free_units(state, need->id) + resource_used_by(state, victim, need->id) < need->count)
            return false;
    return true;
}

static void occupy(SchemeState *state, Holding *holding, int units)
{
    holding->count += units;
    state->nodes[holding->resource].occupied += units;
    counters_update_available(state, &state->nodes[holding->resource]);
    UPDATE_COUNTERS(state, holding->resource, holding->type, count_active, state->now, units);
    demand_note_change(state, holding->resource);
}

void resource_take(SchemeState *state, const Needs *needs, int signal, bool has_demand)
{
    Signal *holder = &state->signals[signal];
    for (const Need *need = needs->items; need < VEC_END(*needs); need++) {
        int number = find_holding(state, signal, need->id);
        if (!number) {
            const double since = holder->entered_at + (has_demand ? demand_other_wait(state, signal, need->id) : 0);
            number = POOL_TAKE(state->holding_pool, state->holdings);
            state->holdings[number] = (Holding){holder->holding, need->id, .type = holder->type, .since = since};
            holder->holding = number;
        }
        Holding *holding = &state->holdings[number];
        holding->by_hold += need->by_hold;
        holding->used = need->count - need->by_hold;
        occupy(state, holding, need->count);
    }
}

/* Frees all but `kept` units of the holding that `link` leads to, and returns the link to the next. The resource counts
 * the signal as served if it is `done` and keeps nothing. */
static inline int *reduce_holding(SchemeState *state, int *link, int kept, bool done)
{
    const int number = *link;
    Holding *holding = &state->holdings[number];
    holding->used = 0;
    if (kept < holding->count) {
        occupy(state, holding, kept - holding->count);
        resource_wake_users(state, holding->resource);
    }
    if (kept)
        return &holding->next;
    if (done)
        UPDATE_COUNTERS(state, holding->resource, holding->type, count_completion, state->now - holding->since);
    *link = holding->next;
    POOL_GIVE_BACK(state->holding_pool, state->holdings, number);
    return link;
}

/* Returns the units that a list names for a resource, but no more than `most`. */
static int units_named(const Needs *needs, int resource, int most)
{
    for (size_t i = 0; i < needs->count; i++)
        if (needs->items[i].id == resource)
            return needs->items[i].count < most ? needs->items[i].count : most;
    return 0;
}

void resource_end_work(SchemeState *state, int signal, const Station *station)
{
    if (station->tracks_demand)
        demand_close(state, signal);
    Needs keeps = {0}, frees = {0};
    if (station->keeps.count || station->frees.count) {
        clause_set_signal(state, signal);
        keeps = demand_resolve(state, &station->keeps, station->object, NEEDS_FIRST_BUFFER);
        frees = demand_resolve(state, &station->frees, station->object, NEEDS_SECOND_BUFFER);
    }
    for (int *link = &state->signals[signal].holding; *link;) {
        Holding *holding = &state->holdings[*link];
        const int kept = units_named(&keeps, holding->resource, holding->count - holding->by_hold);
        holding->by_hold -= units_named(&frees, holding->resource, holding->by_hold);
        link = reduce_holding(state, link, holding->by_hold + kept, true);
    }
}

void resource_interrupt_work(SchemeState *state, int signal)
{
    for (int *link = &state->signals[signal].holding; *link;)
        link = reduce_holding(state, link, state->holdings[*link].count - state->holdings[*link].used, false);
}

void resource_free_all(SchemeState *state, int signal)
{
    for (int *link = &state->signals[signal].holding; *link;)
        link = reduce_holding(state, link, 0, true);
}

static inline void wake_waiting(SchemeState *state, const IntList *users)
{
    for (size_t i = 0; i < users->count; i++) {
        const ObjectState *user = &state->nodes[users->items[i]];
        if (user->waiting || user->waiting_repairs || user->blocked_senders)
            state_wake(state, users->items[i]);
    }
}

void resource_wake_users(SchemeState *state, int resource)
{
    const Object *layout = state_object(state, resource);
    if (state->nodes[resource].first_lacking)
        subqueue_reinstate(state, resource);
    wake_waiting(state, &layout->unlisted_users);
    if (layout->array.count)
        wake_waiting(state, &state_object(state, layout->array.first)->choosers);
    for (size_t i = 0; i < layout->waitlists.count; i++)
        waitlist_release(state, layout->waitlists.items[i]);
}
