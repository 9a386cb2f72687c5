/* Lays out the counters for single types. An object that only one type can reach needs none, as they would equal its
 * totals, unless repairs use it too. Types whose numbers lie close together are indexed directly, at the cost of a few
 * unused counters, and others are found by a search. */
#include "runtime/scheme/state/counters.h"

#include "runtime/base/memory.h"

enum { MAX_UNUSED_COUNTERS = 8 };

void counters_prepare(SchemeState *state)
{
    for (size_t i = 0; i < state->scheme->objects.count; i++) {
        const IntList *types = &state->objects[i].types;
        if (types->count + state->objects[i].serves_repairs < 2)
            continue;
        ObjectState *node = &state->nodes[i];
        const int count = (int)types->count, lowest = types->items[0], range = types->items[count - 1] - lowest + 1;
        const bool close = range <= count + MAX_UNUSED_COUNTERS;
        node->counters_index = close ? COUNTERS_BY_TYPE : COUNTERS_BY_SEARCH;
        node->first_type_counters = state->type_counters_count - (close ? lowest : 0);
        state->type_counters_count += close ? range : count;
    }
    state->type_counters = memory_alloc((size_t)state->type_counters_count + 1, sizeof(Counters));
}

const Counters *counters_of(const SchemeState *state, int object, int type)
{
    static const Counters unused;
    const IntList *types = &state_object(state, object)->types;
    if (type && (!types->count || types->items[int_list_search(types, type)] != type))
        return &unused;
    return type && state->nodes[object].counters_index ? counters_by_type(state, object, type)
                                                       : &state->nodes[object].counters;
}

static TimeIntegral restarted(TimeIntegral integral, double time)
{
    return (TimeIntegral){integral.level, time, 0};
}

static void restart(Counters *counters, double time)
{
    *counters = (Counters){.waiting = restarted(counters->waiting, time),
                           .active = restarted(counters->active, time),
                           .blocked = restarted(counters->blocked, time),
                           .any_active = restarted(counters->any_active, time)};
}

void counters_restart(SchemeState *state)
{
    const double time = state->warm_up;
    for (int i = 0; i < state->type_counters_count; i++)
        restart(&state->type_counters[i], time);
    for (ObjectState *node = state->nodes; node < state->nodes + state->scheme->objects.count; node++) {
        restart(&node->counters, time);
        node->available = restarted(node->available, time);
        node->down = restarted(node->down, time);
    }
    state->warmed_up = true;
}
