/* The subqueues of a queue are found by their keys in a hash table, and are also on a list, with those that were
 * last added to first. */
#include "runtime/scheme/state/subqueue.h"

int subqueue_find(const SchemeState *state, int parent, uint64_t key)
{
    const int queue = hash_table_get(&state->subqueues_by_key, parent, key);
    return queue ? queue : NO_QUEUE;
}

static int *list_of(Queue *queues, const Queue *subqueue)
{
    return subqueue->lacks ? &queues[subqueue->parent].first_suspended : &queues[subqueue->parent].first_subqueue;
}

static void link_subqueue(Queue *queues, int queue)
{
    Queue *own = &queues[queue];
    int *first = list_of(queues, own);
    own->previous = 0;
    own->next = *first;
    if (own->next)
        queues[own->next].previous = queue;
    *first = queue;
}

static void unlink_subqueue(Queue *queues, int queue)
{
    const Queue *own = &queues[queue];
    *(own->previous ? &queues[own->previous].next : list_of(queues, own)) = own->next;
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
    link_subqueue(state->queues, queue);
    return queue;
}

static void close_subqueue(SchemeState *state, int queue)
{
    Queue *queues = state->queues;
    const Queue *own = &queues[queue];
    unlink_subqueue(queues, queue);
    if (own->lacks)
        *(own->previous_lacking ? &queues[own->previous_lacking].next_lacking
                                : &state->nodes[own->lacks].first_lacking) = own->next_lacking;
    if (own->lacks && own->next_lacking)
        queues[own->next_lacking].previous_lacking = own->previous_lacking;
    hash_table_remove(&state->subqueues_by_key, own->parent, own->key);
    POOL_GIVE_BACK(state->queue_pool, queues, queue);
}

static void set_lacking(Queue *queues, int queue, int resource)
{
    unlink_subqueue(queues, queue);
    queues[queue].lacks = resource;
    link_subqueue(queues, queue);
}

void subqueue_suspend(SchemeState *state, int queue, int resource)
{
    Queue *queues = state->queues;
    int *first = &state->nodes[resource].first_lacking;
    set_lacking(queues, queue, resource);
    queues[queue].previous_lacking = 0;
    queues[queue].next_lacking = *first;
    if (*first)
        queues[*first].previous_lacking = queue;
    *first = queue;
}

void subqueue_reinstate(SchemeState *state, int resource)
{
    for (int *first = &state->nodes[resource].first_lacking; *first; *first = state->queues[*first].next_lacking)
        set_lacking(state->queues, *first, 0);
}

static int first_suspended(const SchemeState *state, int parent)
{
    return state->queues[parent].first_suspended ? state->queues[parent].first_suspended : NO_QUEUE;
}

int subqueue_first(const SchemeState *state, int parent)
{
    const int active = subqueue_first_active(state, parent);
    return active != NO_QUEUE || parent == NO_QUEUE ? active : first_suspended(state, parent);
}

int subqueue_next(const SchemeState *state, int queue)
{
    const Queue *own = &state->queues[queue];
    return own->next || own->lacks || !is_subqueue(state, queue) ? subqueue_next_active(state, queue)
                                                                 : first_suspended(state, own->parent);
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
