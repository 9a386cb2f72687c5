/* A condition that does not read the signal is asked once, however long the queue is. One that does is asked of each
 * signal in order. The queue then remembers how far the answer was no, so that a newcomer costs one more question, and
 * the others are asked again only after a change in something that the node's clauses read. */
#include "runtime/scheme/control/condition.h"

#include "runtime/base/hash.h"
#include "runtime/scheme/checks/watchdog.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/events/waiting.h"
#include "runtime/scheme/state/subqueue.h"

static bool ask_signal(SchemeState *state, const Station *station, ConditionKind kind, int signal)
{
    const Formula *condition = kind == QUESTION_WHEN ? station->condition : station->leave;
    SignalDetail *detail = &state->details[signal];
    if (condition->random && detail->asked_at != state->now) {
        detail->asked_at = state->now;
        detail->asked[QUESTION_WHEN] = detail->asked[QUESTION_LEAVE] = false;
    }
    if (condition->random && detail->asked[kind])
        return detail->answers[kind];
    clause_set_signal(state, signal);
    detail->asked[kind] = true;
    return detail->answers[kind] = clause_value(state, condition, station->object) != 0;
}

/* A signal that a blocked sender holds may be asked before it is admitted, so it must carry its own answer. */
bool condition_holds(SchemeState *state, int station, int head)
{
    const Station *layout = state_station(state, station);
    if (layout->condition->random && layout->queue >= 0 && state_object(state, layout->object)->blocks)
        return ask_signal(state, layout, QUESTION_WHEN, head);
    CachedCondition *cached = &state->cached_conditions[station];
    const uint64_t order = state->signals[head].order;
    if (!layout->condition->random || cached->time != state->now || cached->order != order)
        *cached = (CachedCondition){state->now, order, clause_value(state, layout->condition, layout->object) != 0};
    return cached->holds;
}

/* Returns the signal for which the answer is yes, or 0. LEAVE is asked of each part of a set. */
static int ask_item(SchemeState *state, const Station *station, ConditionKind kind, int queue, int signal)
{
    const bool is_set = station->forms_sets && subqueue_belongs_to(state, queue, station->queue);
    for (; signal; signal = is_set && kind == QUESTION_LEAVE ? state->signals[signal].next : 0)
        if (ask_signal(state, station, kind, signal))
            return signal;
    return 0;
}

/* Returns the first signal of a queue for which the answer is yes, or 0. */
static int find_first(SchemeState *state, const Station *station, ConditionKind kind, int queue)
{
    Queue *own = &state->queues[queue];
    const uint64_t notices = state->nodes[station->object].notices;
    if (own->refused_at_notice != notices) {
        own->refused_at_notice = notices;
        own->last_refused[QUESTION_WHEN] = own->last_refused[QUESTION_LEAVE] = 0;
    }
    int *refused = &own->last_refused[kind];
    for (int signal; !state->run->failed && (signal = queue_after(state->signals, own, *refused)); *refused = signal) {
        const int found = ask_item(state, station, kind, queue, signal);
        if (found)
            return found;
    }
    return 0;
}

/* The random discipline must choose the same signal when it asks to start work and when that is granted. So its order
 * is a hash, which changes whenever work starts. */
static uint64_t random_order(const SchemeState *state, int object, const Signal *signal)
{
    const uint64_t stream = hash_number(
        hash_number(state->run->seed, state->run->options.replication ? state->run->options.replication : 1),
        state_object(state, object)->address);
    return hash_number(hash_number(stream, state->nodes[object].starts), signal->order);
}

int condition_select(SchemeState *state, const Station *station, int queue, int wanted)
{
    const bool random = state_object(state, station->object)->discipline == DISCIPLINE_RANDOM;
    Heap *selection = &state->selection;
    selection->count = 0;
    for (int signal = find_first(state, station, QUESTION_WHEN, queue);
         signal && (random || selection->count < (size_t)wanted);
         signal = queue_after(state->signals, &state->queues[queue], signal)) {
        const Signal *own = &state->signals[signal];
        if (!selection->count || ask_signal(state, station, QUESTION_WHEN, signal))
            heap_push(selection,
                      (HeapItem){-own->priority, random ? random_order(state, station->object, own) : selection->count,
                                 signal});
    }
    return selection->count < (size_t)wanted ? (int)selection->count : wanted;
}

static int find_leaver(SchemeState *state, const Station *station, int queue)
{
    if (station->leave->reads_signal || station->leave->random)
        return find_first(state, station, QUESTION_LEAVE, queue);
    const bool holds = clause_value(state, station->leave, station->object) != 0;
    return holds ? queue_head(state->signals, &state->queues[queue]) : 0;
}

static void give_up(SchemeState *state, int signal)
{
    if (watchdog_count_event(state))
        watchdog_check_loop(state, state->signals[signal].object);
    waiting_give_up(state, signal);
}

/* One signal's leaving may change the answer for the next, so those of all subqueues go in one order. */
static void dismiss_in_order(SchemeState *state, const Station *station)
{
    while (!state->run->failed) {
        int first = 0;
        for (int queue = subqueue_first(state, station->queue); queue != NO_QUEUE;
             queue = subqueue_next(state, queue)) {
            const int signal = find_leaver(state, station, queue);
            if (signal &&
                (!first || queue_goes_before(&state->queues[queue], &state->signals[signal], &state->signals[first])))
                first = signal;
        }
        if (!first)
            return;
        give_up(state, first);
    }
}

/* There may be a subqueue for each part that waits, so these are gone through just once. */
static void dismiss_parts(SchemeState *state, const Station *station, int parent)
{
    const bool asks_each = station->leave->reads_signal || station->leave->random;
    for (int queue = subqueue_first(state, parent), next; queue != NO_QUEUE; queue = next) {
        next = subqueue_next(state, queue);
        int left = state->queues[queue].count;
        for (int signal; left && !state->run->failed && (signal = find_leaver(state, station, queue)); left--)
            give_up(state, signal);
        if (left && !asks_each)
            return;
    }
}

void condition_dismiss(SchemeState *state, int object)
{
    const Object *node = state_object(state, object);
    for (int i = 0; i < node->stations.count; i++) {
        const Station *station = state_station(state, node->stations.first + i);
        if (!station->leave)
            continue;
        dismiss_in_order(state, station);
        for (const Need *part = station->parts.items; part < VEC_END(station->parts); part++)
            dismiss_parts(state, station, object_intake(node, part->id)->queue);
    }
}
