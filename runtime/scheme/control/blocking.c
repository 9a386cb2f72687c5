/* A copy of the held signal is put in the node's queue for a moment, to see whether work could then start. Signals that
 * are held at one output go in order, so only the first is tried again and again. Each of the others is tried once,
 * which lets an urgent newcomer pre-empt, and keeps the cost of a long backlog linear. */
#include "runtime/scheme/control/blocking.h"

#include "runtime/scheme/control/condition.h"
#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/control/start.h"
#include "runtime/scheme/events/admission.h"
#include "runtime/scheme/events/transfer.h"
#include "runtime/scheme/events/waiting.h"

/* The answers that a node has got may depend on the length of its own queue. */
static void forget_answers(ObjectState *node)
{
    node->input_changes += (node->dependencies & (DEPENDS_ON_NODES | DEPENDS_ON_EVENTS)) != 0;
}

/* Sets aside the units that a candidate would take, so that the next receiver of the same signal does not count on
 * them. */
static void reserve_units(SchemeState *state, const StartCandidate *candidate)
{
    const Needs needs = demand_needs(state, candidate->signal, &state_station(state, candidate->station)->uses, false);
    for (const Need *need = needs.items; need < VEC_END(needs); need++) {
        state->nodes[need->id].occupied += need->count;
        heap_push(&state->reserved, (HeapItem){.order = (uint64_t)need->count, .owner = need->id});
    }
}

/* Interrupted work that would resume does not count, because it frees no place. */
static bool could_start(SchemeState *state, int signal, const Link *link)
{
    const int object = link->to.aggregate;
    if (state_object(state, object)->predictable || !candidate_has_channel(state, object))
        return false;
    const int copy = transfer_duplicate(state, signal);
    state->signals[copy].object = object;
    state->signals[copy].input = link->to.number;
    forget_answers(&state->nodes[object]);
    waiting_enter_copy(state, copy);
    StartCandidate candidate;
    const bool starts = candidate_find(state, object, &candidate) && candidate.batch;
    if (starts)
        reserve_units(state, &candidate);
    waiting_withdraw(state, copy);
    forget_answers(&state->nodes[object]);
    state->details[signal] = state->details[copy];
    state->signals[signal].priority = state->signals[copy].priority;
    signal_free(state, copy);
    return starts;
}

static bool would_take(SchemeState *state, int signal, const Link *link)
{
    return !admission_is_blocked(state, &state->signals[signal], link) || could_start(state, signal, link);
}

/* Every receiver of the output must take the signal. The node itself is asked last, so that its priority is kept. */
static bool can_pass(SchemeState *state, int signal, const Link *own)
{
    const IndexRange links = transfer_links_of(state, &state->signals[signal]);
    const Link *first = &state->scheme->links.items[links.first];
    bool taken = true;
    for (const Link *link = first; taken && link < first + links.count; link++)
        taken = link == own || would_take(state, signal, link);
    taken = taken && would_take(state, signal, own);
    while (state->reserved.count) {
        const HeapItem units = heap_pop(&state->reserved);
        state->nodes[units.owner].occupied -= (int)units.order;
    }
    return taken;
}

static Queue *held_at(const SchemeState *state, const Link *link)
{
    return &state->held[transfer_sibling_links(state, link).first];
}

static int find_at_output(SchemeState *state, const Link *link)
{
    Queue *held = held_at(state, link);
    if (!held->first || can_pass(state, held->first, link))
        return held->first;
    int *tried = &held->last_tried;
    if (!*tried)
        *tried = held->first;
    for (int signal; !state->run->failed && (signal = state->signals[*tried].right); *tried = signal)
        if (can_pass(state, signal, link))
            return signal;
    return 0;
}

int blocking_find_startable(SchemeState *state, int object)
{
    const Object *receiver = state_object(state, object);
    if (!candidate_has_channel(state, object))
        return 0;
    int best = 0;
    for (int i = 0; i < receiver->input_count; i++) {
        const int signal =
            receiver->inputs[i] < 0 ? 0 : find_at_output(state, &state->scheme->links.items[receiver->inputs[i]]);
        if (signal && (!best || signal_goes_before(state, signal, best)))
            best = signal;
    }
    return best;
}

int blocking_find_oldest(const SchemeState *state, int object)
{
    const Object *receiver = state_object(state, object);
    int oldest = 0;
    for (int i = 0; i < receiver->input_count; i++) {
        const int signal =
            receiver->inputs[i] < 0 ? 0 : held_at(state, &state->scheme->links.items[receiver->inputs[i]])->first;
        if (signal && (!oldest || state->signals[signal].order < state->signals[oldest].order))
            oldest = signal;
    }
    return oldest;
}

/* The answers that WHEN gave a moment ago stand, though the move may have changed what it reads. */
static void start_as_found(SchemeState *state, int object)
{
    StartCandidate candidate;
    state->keeps_answers = true;
    if (candidate_find(state, object, &candidate))
        start_candidate(state, &candidate);
    state->keeps_answers = false;
}

void blocking_start(SchemeState *state, int signal)
{
    const IndexRange links = transfer_links_of(state, &state->signals[signal]);
    transfer_pass_held(state, signal);
    for (int i = links.first; i < links.first + links.count && !state->run->failed; i++) {
        const int object = state->scheme->links.items[i].to.aggregate;
        const ObjectState *node = &state->nodes[object];
        if (!state_object(state, object)->blocks || node_places_taken(node) <= node->capacity)
            continue;
        condition_dismiss(state, object);
        if (node_places_taken(node) > node->capacity)
            start_as_found(state, object);
    }
    transfer_finish(state);
}

bool blocking_admit_rival(SchemeState *state, int object, const StartCandidate *candidate)
{
    const Object *layout = state_object(state, object);
    ObjectState *node = &state->nodes[object];
    if (layout->predictable || !candidate->batch || object_serves_in_order(layout))
        return false;
    const int inside = node->inside;
    node->promised_places = 1;
    transfer_admit_held(state, object);
    node->promised_places = 0;
    if (node->inside == inside)
        return false;
    condition_dismiss(state, object);
    start_as_found(state, object);
    transfer_finish(state);
    return true;
}
