/* Finds the work that a node would start now: the best of what has its channel, its parts, its batch, its resources and
 * its condition. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_CANDIDATE_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_CANDIDATE_H

#include "runtime/scheme/state/state.h"

typedef struct {
    int signal, station;
    int queue;         /* The signal is in this item of SchemeState.queues. */
    int batch;         /* This is the size of the batch, or 0 for interrupted work that resumes. */
    int victim;        /* The work would take this channel of an aggregate from other work. It is 0 otherwise. */
    double random_key; /* The random discipline takes the candidate with the lowest. */
} StartCandidate;

/* Returns false if no work can start. */
bool candidate_find(SchemeState *state, int object, StartCandidate *best);

/* This is the slow path of candidate_head. */
int candidate_sorted_head(SchemeState *state, int object, Queue *queue);

/* Returns the signal that a node would take next from a queue, whatever the conditions. It must not be empty. */
static inline int candidate_head(SchemeState *state, int object, int queue)
{
    Queue *own = &state->queues[queue];
    return own->sorted ? candidate_sorted_head(state, object, own) : own->first;
}

/* Tells whether a node could start any work now, as far as its channels go. */
bool candidate_has_channel(SchemeState *state, int object);

/* Tells whether enough signals wait at a station for work to start, whatever else it may lack. A batch size that can
 * vary is taken as 1. */
bool candidate_has_signals(SchemeState *state, int station);

#endif
