/* The subqueues of a queue are found by their keys in a hash table, and are also on a list, with those that were
 * last added to first. */
#include "runtime/scheme/state/subqueue.h"

static bool is_subqueue(const SchemeState *state, int queue)
{
    return queue >= state->scheme->queue_count;
}

int subqueue_find(const SchemeState *state, int parent, uint64_t key)
{
    const int queue = hash_table_get(&state->subqueues_by_key, parent, key);
    return queue ? queue : NO_QUEUE;
}

static void unlink_subqueue(Queue *queues, int queue)
{
    const Queue *own = &queues[queue];
    *(own->previous ? &queues[own->previous].next : &queues[own->parent].first_subqueue) = own->next;
    if (own->next)
        queues[own->next].previous = own->previous;
}

int subqueue_open(SchemeState *state, int parent, uint64_t key)
{
    int queue = subqueue_find(state, parent, key);
    if (queue == NO_QUEUE) {
        queue = POOL_TAKE(state->queue_pool, state->queues);
        const Queue *whole = &state->queues[parent];
        state->queues[queue] = (Queue){.sorted = whole->sorted, .lifo = whole->lifo, .parent = parent, .key = key};
        hash_table_put(&state->subqueues_by_key, parent, key, queue);
    } else {
        unlink_subqueue(state->queues, queue);
    }
    const int next = state->queues[parent].first_subqueue;
    state->queues[queue].previous = 0;
    state->queues[queue].next = next;
    if (next)
        state->queues[next].previous = queue;
    return state->queues[parent].first_subqueue = queue;
}

static void close_subqueue(SchemeState *state, int queue)
{
    unlink_subqueue(state->queues, queue);
    hash_table_remove(&state->subqueues_by_key, state->queues[queue].parent, state->queues[queue].key);
    POOL_GIVE_BACK(state->queue_pool, state->queues, queue);
}

void subqueue_add(SchemeState *state, int queue, int signal)
{
    Queue *own = &state->queues[queue];
    Signal *signals = state->signals;
    signals[signal].queue = queue;
    queue_add(signals, own, signal);
    for (int *last = own->last_refused; last < own->last_refused + CONDITION_KINDS; last++)
        if (*last && (own->sorted ? queue_goes_before(own, &signals[signal], &signals[*last]) : own->lifo))
            *last = queue_before(signals, own, signal);
    if (is_subqueue(state, queue))
        state->queues[own->parent].count++;
}

void subqueue_remove(SchemeState *state, int signal)
{
    const int queue = state->signals[signal].queue;
    Queue *own = &state->queues[queue];
    for (int *last = own->last_refused; last < own->last_refused + CONDITION_KINDS; last++)
        if (*last == signal)
            *last = queue_before(state->signals, own, signal);
    queue_remove(state->signals, own, signal);
    if (!is_subqueue(state, queue))
        return;
    state->queues[own->parent].count--;
    if (!own->count)
        close_subqueue(state, queue);
}
