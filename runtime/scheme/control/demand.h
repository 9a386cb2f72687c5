/* Demands say which resources a waiting signal needs, and count its wait against each only while that one is short. A
 * signal has them at a station that tracks demand, from its arrival to the end of its work. At any other station it
 * needs one fixed resource, and waits for nothing else. */
#ifndef IMITAK_RUNTIME_SCHEME_CONTROL_DEMAND_H
#define IMITAK_RUNTIME_SCHEME_CONTROL_DEMAND_H

#include "runtime/scheme/state/state.h"

/* The lists that are computed here are kept in one of two buffers, so that two can be in use at once. */
typedef enum { NEEDS_FIRST_BUFFER, NEEDS_SECOND_BUFFER } NeedsBuffer;

/* Evaluates the needs for the current signal, and returns them with no resource named twice. `object` has the clause.
 * The result lasts until the next call with the same buffer. */
Needs demand_resolve(SchemeState *state, const Needs *needs, int object, NeedsBuffer buffer);

/* Gives a signal its demands, and returns a key that is the same for equal ones. */
uint64_t demand_open(SchemeState *state, int signal, const Needs *uses);

/* Returns that key again. */
uint64_t demand_key(const SchemeState *state, int signal);

/* The signal must not be waiting. It may have no demands. */
void demand_close(SchemeState *state, int signal);

/* Returns what a signal must take to start its work, where `uses` are the clauses. Work that resumes has kept what it
 * took by HOLD. The result lasts as that of demand_resolve does, in the first buffer. */
Needs demand_needs(SchemeState *state, int signal, const Needs *uses, bool resuming);

/* These are the ways in which a signal's waiting begins and ends. */
typedef enum { MOVE_JOIN, MOVE_REJOIN, MOVE_START, MOVE_RESUME, MOVE_LEAVE } QueueMove;

static inline bool move_joins(QueueMove move)
{
    return move == MOVE_JOIN || move == MOVE_REJOIN;
}

/* Counts a move in the queues of the resources that a signal demands. */
void demand_record_move(SchemeState *state, int signal, QueueMove move);

/* Returns how long a signal has waited at its station while this resource was not short. */
double demand_other_wait(const SchemeState *state, int signal, int resource);

/* Call when the number of a resource's free units has changed. */
static inline void demand_note_change(SchemeState *state, int resource)
{
    ObjectState *node = &state->nodes[resource];
    if (!node->first_group || node->unsettled)
        return;
    node->unsettled = true;
    node->next_unsettled = state->first_unsettled;
    state->first_unsettled = resource;
}

/* Call when all the work that can start has started, if SchemeState.first_unsettled is set. */
void demand_settle(SchemeState *state);

#endif
