/* A condition that does not read the signal is asked once, however long the queue is. One that does is asked of each
 * signal in order. The queue then remembers how far the answer was no, so that a newcomer costs one more question, and
 * the others are asked again only after a change in something that the node's clauses read. */
#include "runtime/scheme/control/condition.h"

#include "runtime/base/hash.h"
#include "runtime/scheme/checks/watchdog.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/events/waiting.h"
#include "runtime/scheme/state/subqueue.h"

void condition_forget_answers(SchemeState *state, int signal)
{
    SignalDetail *detail = &state->details[signal];
    detail->asked_at = state->now;
    detail->asked[CONDITION_WHEN] = detail->asked[CONDITION_LEAVE] = false;
}

static bool ask_signal(SchemeState *state, const Station *station, ConditionKind kind, int signal)
{
    const Formula *condition = kind == CONDITION_WHEN ? station->condition : station->leave;
    SignalDetail *detail = &state->details[signal];
    if (detail->asked_at != state->now)
        condition_forget_answers(state, signal);
    if (detail->asked[kind] && (condition->random || (state->keeps_answers && kind == CONDITION_WHEN)))
        return detail->answers[kind];
    clause_set_signal(state, signal);
    detail->asked[kind] = true;
    return detail->answers[kind] = clause_value(state, condition, station->object) != 0;
}

/* The station keeps the answer, so that a random condition is drawn once for one head at one instant. But a signal that
 * a blocked sender holds is asked before it is admitted, and must carry its own. */
bool condition_holds(SchemeState *state, int station, int head)
{
    const Station *layout = state_station(state, station);
    if (layout->condition->random && layout->queue >= 0 && state_object(state, layout->object)->blocks)
        return ask_signal(state, layout, CONDITION_WHEN, head);
    CachedCondition *cached = &state->cached_conditions[station];
    const uint64_t order = state->signals[head].order;
    const bool known = cached->time == state->now &&
                       (state->keeps_answers ? cached->holds : layout->condition->random && cached->order == order);
    if (!known)
        *cached = (CachedCondition){state->now, order, clause_value(state, layout->condition, layout->object) != 0};
    return cached->holds;
}

/* Returns the signal for which the answer is yes, or 0. LEAVE is asked of each part of a set. */
static int ask_item(SchemeState *state, const Station *station, ConditionKind kind, int queue, int signal)
{
    const bool is_set = station->forms_sets && subqueue_belongs_to(state, queue, station->queue);
    for (; signal; signal = is_set && kind == CONDITION_LEAVE ? state->signals[signal].next : 0)
        if (ask_signal(state, station, kind, signal))
            return signal;
    return 0;
}

/* A newcomer that goes in among those which have refused is asked at once, so that they need not be asked again. */
void condition_add_signal(SchemeState *state, const Station *station, int queue, int signal)
{
    Queue *own = &state->queues[queue];
    const int refused[CONDITION_KINDS] = {own->last_refused[CONDITION_WHEN], own->last_refused[CONDITION_LEAVE]};
    subqueue_add(state, queue, signal);
    for (ConditionKind kind = 0; kind < CONDITION_KINDS; kind++)
        if (own->last_refused[kind] != refused[kind] &&
            own->refused_at_change == state->nodes[station->object].input_changes &&
            !(state->nodes[station->object].dependencies & DEPENDS_ON_TIME) &&
            !ask_item(state, station, kind, queue, signal))
            own->last_refused[kind] = refused[kind];
}

/* Returns the first signal of a queue for which the answer is yes, or 0. */
static int find_first(SchemeState *state, const Station *station, ConditionKind kind, int queue)
{
    Queue *own = &state->queues[queue];
    const uint64_t input_changes = state->nodes[station->object].input_changes;
    if (own->refused_at_change != input_changes) {
        own->refused_at_change = input_changes;
        own->last_refused[CONDITION_WHEN] = own->last_refused[CONDITION_LEAVE] = 0;
    }
    int *refused = &own->last_refused[kind];
    for (int signal; !state->run->failed && (signal = queue_after(state->signals, own, *refused)); *refused = signal) {
        const int found = ask_item(state, station, kind, queue, signal);
        if (found)
            return found;
    }
    return 0;
}

/* The random discipline must choose the same signals when it asks to start work and when that is granted. So its draws
 * are hashes, which change whenever work starts. */
static uint64_t random_stream_of(const SchemeState *state, int object, int queue)
{
    const Run *run = state->run;
    const uint64_t replication = hash_number(run->seed, run->options.replication ? run->options.replication : 1);
    return hash_number(
        hash_number(hash_number(replication, state_object(state, object)->address), state->nodes[object].starts),
        (uint64_t)queue);
}

static double exponential_of(uint64_t hash)
{
    return -log1p(-(double)(hash >> 11) * 0x1p-53);
}

static void select_signal(SchemeState *state, int signal, double key)
{
    heap_push(&state->selection, (HeapItem){-state->signals[signal].priority, (Cell){key}.bits, signal});
}

static bool is_among(const int *signals, size_t count, int signal)
{
    for (size_t i = 0; i < count; i++)
        if (signals[i] == signal)
            return true;
    return false;
}

/* Each signal that may start must have the same chance, in whichever queue it is, so each has an exponential key. The
 * lowest keys are found by trying random signals of the highest priority at the times of a Poisson process, which takes
 * few tries if many may start. If it does not, the rest are all asked. */
static void select_at_random(SchemeState *state, const Station *station, int queue, int first, size_t wanted)
{
    enum { MOST_SAMPLED = 32 };
    const Queue *own = &state->queues[queue];
    const uint64_t stream = random_stream_of(state, station->object, queue),
                   top = (uint64_t)queue_count_top_priority(state->signals, own);
    double key = 0;
    int sampled[MOST_SAMPLED];
    size_t count = 0;
    for (uint64_t i = 0; i < top / 4 && count < wanted && count < MOST_SAMPLED; i++) {
        const int signal = queue_at(state->signals, own, (int)(hash_number(stream, 3 * i) % top));
        key += exponential_of(hash_number(stream, 3 * i + 1)) / (double)top;
        if (!is_among(sampled, count, signal) && ask_signal(state, station, CONDITION_WHEN, signal))
            select_signal(state, sampled[count++] = signal, key);
    }
    for (int signal = count < wanted ? first : 0; signal; signal = queue_after(state->signals, own, signal))
        if (!is_among(sampled, count, signal) && ask_signal(state, station, CONDITION_WHEN, signal))
            select_signal(state, signal,
                          key + exponential_of(hash_number(stream, 3 * state->signals[signal].order + 2)));
}

int condition_select(SchemeState *state, const Station *station, int queue, int wanted)
{
    Heap *selection = &state->selection;
    selection->count = 0;
    const int first = find_first(state, station, CONDITION_WHEN, queue);
    if (first && state_object(state, station->object)->discipline == DISCIPLINE_RANDOM)
        select_at_random(state, station, queue, first, (size_t)wanted);
    else
        for (int signal = first; signal && selection->count < (size_t)wanted;
             signal = queue_after(state->signals, &state->queues[queue], signal))
            if (signal == first || ask_signal(state, station, CONDITION_WHEN, signal))
                select_signal(state, signal, (double)selection->count);
    return selection->count < (size_t)wanted ? (int)selection->count : wanted;
}

static bool asks_each_to_leave(const Station *station)
{
    return station->leave->reads_signal || station->leave->random;
}

static int find_leaver(SchemeState *state, const Station *station, int queue)
{
    if (asks_each_to_leave(station))
        return find_first(state, station, CONDITION_LEAVE, queue);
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

static bool have_all_stayed(const SchemeState *state, int object, int queue)
{
    const Queue *own = &state->queues[queue];
    return own->refused_at_change == state->nodes[object].input_changes &&
           !queue_after(state->signals, own, own->last_refused[CONDITION_LEAVE]);
}

/* There may be a subqueue for each part that waits. Those that have gained a part come first, so the search can end at
 * the first whose answers are all known. */
static void dismiss_parts(SchemeState *state, const Station *station, int parent)
{
    for (int queue = subqueue_first(state, parent), next;
         queue != NO_QUEUE && !have_all_stayed(state, station->object, queue); queue = next) {
        next = subqueue_next(state, queue);
        int left = state->queues[queue].count;
        for (int signal; left && !state->run->failed && (signal = find_leaver(state, station, queue)); left--)
            give_up(state, signal);
        if (left && !asks_each_to_leave(station))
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
            dismiss_parts(state, station, station_part_queue(state, station, part));
    }
}
