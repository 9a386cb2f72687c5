/* Decides which steps have a row of the table or a point of the graphs, and which is the last. The quantities that
 * govern them may change at any step. */
#ifndef IMITAK_RUNTIME_AGENDA_H
#define IMITAK_RUNTIME_AGENDA_H

#include "runtime/clock.h"

/* An output that recurs from the start of the clock. It is ready when zeroed. */
typedef struct {
    double period; /* as last seen */
    double next;   /* the time at which it is next due, while the period stays */
    Cell timer[TIMER_CELLS];
} Cadence;

/* For cadence_due. */
bool cadence_update(Cadence *cadence, const Clock *clock, uint64_t step, double period);

/* Whether the output is due at this step, whose horizon is given. It never is while the period is not positive. */
static inline bool cadence_due(Cadence *cadence, const Clock *clock, uint64_t step, double horizon, double period)
{
    if (period == cadence->period && (period <= clock->dt || horizon < cadence->next))
        return period > 0 && period <= clock->dt;
    return cadence_update(cadence, clock, step, period);
}

/* The next step at which it is due if the period stays, or UINT64_MAX. */
uint64_t cadence_next_step(const Cadence *cadence, const Clock *clock, uint64_t step);

typedef struct {
    Cadence rows, points;
    double length;      /* as last seen */
    uint64_t last_step; /* for that length; UINT64_MAX if it is past the limit of steps */
} Agenda;

Agenda agenda_new(void);

static inline bool agenda_is_last(Agenda *agenda, const Clock *clock, uint64_t step, double length)
{
    if (length != agenda->length) {
        agenda->length = length;
        agenda->last_step = clock_last_step(clock, length);
    }
    return step >= agenda->last_step;
}

#endif
