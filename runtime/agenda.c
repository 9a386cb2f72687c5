/* An output whose period is no longer than the step is due at every step. That is the default, so its timer is left
 * alone, and is brought up to date only if the period changes. */
#include "runtime/agenda.h"

static bool is_every_step(double period, const Clock *clock)
{
    return period > 0 && period <= clock->dt;
}

static bool fire(Cadence *cadence, const Clock *clock, uint64_t step)
{
    return timer_fire(cadence->timer, clock_horizon(clock, clock_time(clock, step)), clock->start, cadence->period);
}

bool cadence_update(Cadence *cadence, const Clock *clock, uint64_t step, double period)
{
    if (is_every_step(cadence->period, clock))
        fire(cadence, clock, step - 1);
    cadence->period = period;
    const bool due = period > 0 && fire(cadence, clock, step);
    cadence->next = cadence->timer[TIMER_NEXT].number;
    return due || is_every_step(period, clock);
}

uint64_t cadence_next_step(const Cadence *cadence, const Clock *clock, uint64_t step)
{
    if (cadence->period <= 0)
        return UINT64_MAX;
    const uint64_t due = is_every_step(cadence->period, clock) ? 0 : clock_step_due(clock, cadence->next);
    return due > step ? due : step + 1;
}

Agenda agenda_new(void)
{
    return (Agenda){.length = NAN};
}
