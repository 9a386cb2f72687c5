/* A station's queue may be divided by a key, such as the value of MATCH, so that a search need not pass over the
 * signals that have other keys. A subqueue exists while it has signals. Queues are given here by their numbers in
 * SchemeState.queues, and these functions serve an undivided queue too. */
#ifndef IMITAK_RUNTIME_SCHEME_STATE_SUBQUEUE_H
#define IMITAK_RUNTIME_SCHEME_STATE_SUBQUEUE_H

#include "runtime/scheme/state/queue.h"

enum { NO_QUEUE = -1 };

/* Returns NO_QUEUE if no signal of the queue has the key. */
int subqueue_find(const SchemeState *state, int parent, uint64_t key);

/* Returns the subqueue for a key, and makes it if there is none. A signal must then be added to it. */
int subqueue_open(SchemeState *state, int parent, uint64_t key);

/* These work as queue_add and queue_remove do, and keep Signal.queue and Queue.last_refused true. */
void subqueue_add(SchemeState *state, int queue, int signal);
void subqueue_remove(SchemeState *state, int signal);

static inline bool is_subqueue(const SchemeState *state, int queue)
{
    return queue >= state->scheme->queue_count;
}

/* Tells whether a queue is `parent` or one of its subqueues. */
static inline bool subqueue_belongs_to(const SchemeState *state, int queue, int parent)
{
    return queue == parent || (is_subqueue(state, queue) && state->queues[queue].parent == parent);
}

/* The first takes a subqueue out of the search for work, until the second is called for the resource that it lacks. So
 * the search does not grow with the number of busy elements in an array. */
void subqueue_suspend(SchemeState *state, int queue, int resource);
void subqueue_reinstate(SchemeState *state, int resource);

/* These go through the subqueues of a queue that are not suspended, or just itself if it is undivided, and end with
 * NO_QUEUE. They give only queues that have signals. */
static inline int subqueue_first_active(const SchemeState *state, int parent)
{
    if (parent == NO_QUEUE || !state->queues[parent].count)
        return NO_QUEUE;
    const Queue *whole = &state->queues[parent];
    return whole->first_subqueue ? whole->first_subqueue : whole->first_suspended ? NO_QUEUE : parent;
}

static inline int subqueue_next_active(const SchemeState *state, int queue)
{
    return state->queues[queue].next ? state->queues[queue].next : NO_QUEUE;
}

/* These do the same for all the subqueues. */
int subqueue_first(const SchemeState *state, int parent);
int subqueue_next(const SchemeState *state, int queue);

#endif
