/* The subqueues of a queue are found by their keys in a hash table, and are also on a list, the newest first. */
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

int subqueue_open(SchemeState *state, int parent, uint64_t key)
{
    int queue = subqueue_find(state, parent, key);
    if (queue != NO_QUEUE)
        return queue;
    queue = POOL_TAKE(state->queue_pool, state->queues);
    Queue *whole = &state->queues[parent];
    state->queues[queue] = (Queue){
        .next = whole->first_subqueue, .sorted = whole->sorted, .lifo = whole->lifo, .parent = parent, .key = key};
    if (whole->first_subqueue)
        state->queues[whole->first_subqueue].previous = queue;
    whole->first_subqueue = queue;
    hash_table_put(&state->subqueues_by_key, parent, key, queue);
    return queue;
}

static void close_subqueue(SchemeState *state, int queue)
{
    Queue *queues = state->queues;
    const Queue *empty = &queues[queue];
    *(empty->previous ? &queues[empty->previous].next : &queues[empty->parent].first_subqueue) = empty->next;
    if (empty->next)
        queues[empty->next].previous = empty->previous;
    hash_table_remove(&state->subqueues_by_key, empty->parent, empty->key);
    POOL_GIVE_BACK(state->queue_pool, queues, queue);
}

void subqueue_add(SchemeState *state, int queue, int signal)
{
    Queue *own = &state->queues[queue];
    Signal *signals = state->signals;
    signals[signal].queue = queue;
    queue_add(signals, own, signal);
    for (int *last = own->last_refused; last < own->last_refused + QUESTION_COUNT; last++)
        if (*last && (own->sorted ? queue_goes_before(own, &signals[signal], &signals[*last]) : own->lifo))
            *last = 0;
    if (is_subqueue(state, queue))
        state->queues[own->parent].count++;
}

void subqueue_remove(SchemeState *state, int signal)
{
    const int queue = state->signals[signal].queue;
    Queue *own = &state->queues[queue];
    for (int *last = own->last_refused; last < own->last_refused + QUESTION_COUNT; last++)
        if (*last == signal)
            *last = own->sorted ? 0 : state->signals[signal].left;
    queue_remove(state->signals, own, signal);
    if (!is_subqueue(state, queue))
        return;
    state->queues[own->parent].count--;
    if (!own->count)
        close_subqueue(state, queue);
}
