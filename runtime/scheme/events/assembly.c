/* A plain assembly takes the heads of the queues of its parts when its work starts. One that must tell its sets apart,
 * by MATCH or by a WHEN or USE that reads them, binds each set as soon as it is complete. The set then waits in the
 * station's own queue as a single signal does, and the search for work never passes over parts that lack a partner. */
#include "runtime/scheme/events/assembly.h"

#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/state/subqueue.h"

static bool is_complete(const SchemeState *state, const Station *station, uint64_t key)
{
    for (const Need *part = station->parts.items; part < VEC_END(station->parts); part++) {
        const int queue = subqueue_find(state, station_part_queue(state, station, part), key);
        if (queue == NO_QUEUE || state->queues[queue].count < part->count)
            return false;
    }
    return true;
}

/* Adds a part to a set, and returns the leader, which is the part that would be served first. */
static int bind_part(Signal *signals, const Queue *order, int leader, int part)
{
    if (!leader || queue_goes_before(order, &signals[part], &signals[leader])) {
        signals[part].next = leader;
        return part;
    }
    signals[part].next = signals[leader].next;
    signals[leader].next = part;
    return leader;
}

int assembly_add_part(SchemeState *state, int signal)
{
    const Signal *newcomer = &state->signals[signal];
    const Station *station = state_station(state, newcomer->station);
    const uint64_t key = state->details[signal].match_key;
    subqueue_add(state, subqueue_open(state, signal_intake(state, newcomer)->queue, key), signal);
    if (!is_complete(state, station, key))
        return 0;
    int leader = 0;
    for (const Need *need = station->parts.items; need < VEC_END(station->parts); need++) {
        const int queue = subqueue_find(state, station_part_queue(state, station, need), key);
        for (int i = 0; i < need->count; i++) {
            const int part = queue_head(state->signals, &state->queues[queue]);
            subqueue_remove(state, part);
            leader = bind_part(state->signals, &state->queues[station->queue], leader, part);
        }
    }
    for (int part = state->signals[leader].next; part; part = state->signals[part].next) {
        state->signals[part].queue = IN_SET;
        state->details[part].leader = leader;
    }
    return leader;
}

/* The older of two parts becomes the assembled signal, and keeps its serial number and its attributes. It takes over
 * the demands of the one that has waited with them longer. */
static int join_parts(SchemeState *state, int whole, int part, bool has_demands)
{
    const Signal *a = &state->signals[whole], *b = &state->signals[part];
    const bool older = b->created_at < a->created_at || (b->created_at == a->created_at && b->order < a->order);
    Signal *kept = &state->signals[older ? part : whole];
    const int longer = b->entered_at < a->entered_at && has_demands && state->details[part].demand ? part : whole;
    kept->entered_at = fmin(a->entered_at, b->entered_at);
    kept->waited = fmax(a->waited, b->waited);
    kept->priority = fmax(a->priority, b->priority);
    if (has_demands) {
        demand_close(state, longer == part ? whole : part);
        state->details[older ? part : whole].demand = state->details[longer].demand;
    }
    state->nodes[kept->object].inside--;
    state->balance.assembled++;
    signal_free(state, older ? whole : part);
    return older ? part : whole;
}

int assembly_join(SchemeState *state, int station, int leader)
{
    const Station *layout = state_station(state, station);
    const bool has_demands = state->nodes[layout->object].uses_details;
    int whole = leader;
    bool shared = state->signals[leader].station != station;
    for (int part = state->signals[leader].next, next; part; part = next) {
        next = state->signals[part].next;
        shared |= state->signals[part].station != station;
        whole = join_parts(state, whole, part, has_demands);
    }
    state->signals[whole].type = layout->type;
    state->signals[whole].station = station;

    /* A part that several assemblies share has waited for the resources of the first. */
    if (shared && has_demands) {
        demand_close(state, whole);
        demand_open(state, whole, &layout->uses);
    }
    return whole;
}
