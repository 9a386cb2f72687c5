/* Decides when a scheme is over, by a FINISH or because its finite sources are spent, and how many steps the clock may
 * skip without passing that point. */
#include "runtime/scheme/termination.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/checks/watchdog.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/candidate.h"
#include "runtime/scheme/state/calendar.h"

enum { MAX_STEPS_WITHOUT_ARRIVAL = 10000000, NAMES_SHOWN = 8 };

/* A run that only a FINISH can end is stopped after so many steps or events, in case that never holds. */
enum { MAX_STEPS_TO_FINISH = 10 * MILLION, MAX_EVENTS_TO_FINISH = 100 * MILLION };

static bool ends_only_by_finish(const SchemeState *state)
{
    return state->run->model->ends_by_itself && !state->scheme->finite;
}

static void abandon_finish(SchemeState *state)
{
    Diagnostics *diagnostics = state->run->options.diagnostics;
    state->finished = true;
    if (!diagnostics)
        return;
    diagnose_warning(diagnostics, state->scheme->finish_conditions.items->condition->span,
                     _("the run is stopped at time %s, as no ФИНИШ (FINISH) has held in %d steps or %d events"),
                     clause_now(state).text, MAX_STEPS_TO_FINISH, MAX_EVENTS_TO_FINISH);
    diagnose_hint(diagnostics, _("say when it should end, with %s"),
                  state->run->model->system.quantities[QUANTITY_LENGTH]->name);
}

void termination_ask_finish(SchemeState *state, unsigned dependencies)
{
    const Scheme *scheme = state->scheme;
    for (const FinishCondition *finish = scheme->finish_conditions.items; finish < VEC_END(scheme->finish_conditions);
         finish++)
        if (finish->dependencies & dependencies)
            state->finished |= clause_value(state, finish->condition, 0) != 0;
    if (state->events >= MAX_EVENTS_TO_FINISH && !state->finished && ends_only_by_finish(state))
        abandon_finish(state);
}

/* Tells whether an object's conditions or sizes can change while no signal moves. Equations, the time and failures can
 * all change them. */
static bool can_change_while_idle(const SchemeState *state, int object)
{
    const ObjectState *node = &state->nodes[object];
    return node->dependencies & DEPENDS_ON_STEPS || (node->dependencies && state->scheme->failures.count);
}

static bool may_get_resources(const SchemeState *state, const Needs *uses)
{
    for (const Need *need = uses->items; need < VEC_END(*uses); need++)
        for (int resource = need->id; resource < need->id + (need->resource ? need->choices : 1); resource++) {
            const bool repairs = state_object(state, resource)->serves_repairs && state->nodes[resource].occupied;
            if (repairs || can_change_while_idle(state, resource))
                return true;
        }
    return false;
}

/* Tells whether a signal that waits at a station, or is held on its way there, may yet start or leave. */
static bool may_start(SchemeState *state, int number)
{
    const Station *station = state_station(state, number);
    const ObjectState *node = &state->nodes[station->object];
    const bool changes = can_change_while_idle(state, station->object);
    if (node->waiting && station->leave && changes)
        return true;
    if (!node->blocked_senders && (!node->waiting || !candidate_has_signals(state, number)))
        return false;
    return node->broken || changes || may_get_resources(state, &station->uses);
}

static bool may_move(SchemeState *state)
{
    if (state->running_sources || state->working || state->pending_losses)
        return true;
    for (int station = 0; station < (int)state->scheme->stations.count; station++)
        if (may_start(state, station))
            return true;
    return false;
}

/* Returns the step at which the run is stopped, unless a source makes a signal before it. */
static uint64_t give_up_step(const Run *run)
{
    if (!run->scheme->scheme->finite)
        return MAX_STEPS_TO_FINISH;
    const uint64_t made = clock_step_reaching(&run->clock, run->scheme->last_signal_time);
    return run->scheme->producing_sources || made == UINT64_MAX ? UINT64_MAX : made + MAX_STEPS_WITHOUT_ARRIVAL;
}

/* Returns a text such as "A: 2, B: 1", and sets `span` to the first declaration among those objects. */
static const char *list_remaining(const SchemeState *state, Arena *arena, Span *span)
{
    const char *list = "";
    for (int object = 0, shown = 0; object < (int)state->scheme->objects.count; object++) {
        const uint64_t count = watchdog_signals_at(state, object);
        if (!count)
            continue;
        if (shown++ == NAMES_SHOWN)
            return arena_printf(arena, "%s, …", list);
        const Object *layout = state_object(state, object);
        list =
            arena_printf(arena, "%s%s%s: %s", list, *list ? ", " : "", layout->name, number_exact((double)count).text);
        *span = span->source ? *span : layout->span;
    }
    return list;
}

static void warn_of_remaining_signals(const SchemeState *state, bool moving)
{
    Diagnostics *diagnostics = state->run->options.diagnostics;
    if (!diagnostics)
        return;
    Span span = NO_SPAN;
    const char *list = list_remaining(state, diagnostics->arena, &span);
    const NumberText time = clause_now(state);
    if (!moving) {
        diagnose_warning(diagnostics, span, _("the run ends at time %s with signals that cannot move (%s)"), time.text,
                         list);
        diagnose_hint(diagnostics, _("they lack a part, the rest of a batch, a resource, a condition or a channel"));
        return;
    }
    if (*list)
        diagnose_warning(diagnostics, span,
                         _("the run is stopped at time %s, %d steps after the last arrival, with "
                           "signals still inside (%s)"),
                         time.text, MAX_STEPS_WITHOUT_ARRIVAL, list);
    else
        diagnose_warning(diagnostics, span,
                         _("the run is stopped at time %s, as the sources have skipped their "
                           "arrivals for %d steps"),
                         time.text, MAX_STEPS_WITHOUT_ARRIVAL);
    diagnose_hint(diagnostics, _("say when it should end, with %s"),
                  state->run->model->system.quantities[QUANTITY_LENGTH]->name);
}

/* Returns the last time at which work started or ended. */
static double last_change(const SchemeState *state)
{
    double time = state->warm_up;
    for (size_t i = 0; i < state->scheme->objects.count; i++)
        time = fmax(time, state->nodes[i].counters.active.since);
    return time;
}

/* The measures go on to the step at which the run ends. If the user chose no step, that may be much of a short run. */
static void warn_of_idle_end(const SchemeState *state)
{
    const Run *run = state->run;
    const double share = 0.2, idle = state->now - last_change(state);
    if (run->model->has_step || !run->options.diagnostics || idle >= run->clock.dt ||
        idle <= share * (state->now - state->warm_up))
        return;
    diagnose_warning(
        run->options.diagnostics, scheme_last_object(state->scheme)->span,
        _("the run ends at a whole time, well after the last signal has left, which lowers the loads and mean queues"));
    diagnose_hint(run->options.diagnostics,
                  _("give a step that is short enough, or \"И DT=1\" (\"C DT=1\") if whole times will do"));
}

/* Events that followed the equations of a step are not in its row of output, so another step must follow. */
bool scheme_ended(Run *run)
{
    SchemeState *state = run->scheme;
    state->run = run;
    if (!state->finished && run->step >= MAX_STEPS_TO_FINISH && ends_only_by_finish(state))
        abandon_finish(state);
    if (state->finished)
        return !state->events_after_equations;
    if (!run->model->ends_by_itself || !state->scheme->finite || state->producing_sources)
        return false;
    const bool moving = state->events_after_equations || may_move(state);
    if (moving && (run->step < MAX_STEPS_WITHOUT_ARRIVAL || run->step < give_up_step(run)))
        return false;
    if (moving || state->balance.inside)
        warn_of_remaining_signals(state, moving);
    else
        warn_of_idle_end(state);
    return true;
}

uint64_t scheme_reached_step(const Run *run, uint64_t step)
{
    if (!run->scheme->finished)
        return step;
    const uint64_t last = clock_step_reaching(&run->clock, run->scheme->now);
    return last <= run->step ? run->step + 1 : last < step ? last : step;
}

uint64_t scheme_next_step(const Run *run)
{
    const SchemeState *state = run->scheme;
    if (state->reads_time || state->events_after_equations || state->woken.first || state->finished)
        return run->step + 1;
    if (!run->model->ends_by_itself)
        return UINT64_MAX;
    const HeapItem *next = calendar_next(state);
    const uint64_t event = next ? clock_step_reaching(&run->clock, next->key) : UINT64_MAX;
    const uint64_t give_up = event < MAX_STEPS_WITHOUT_ARRIVAL ? UINT64_MAX : give_up_step(run),
                   step = event < give_up ? event : give_up;
    return step > run->step ? step : run->step + 1;
}
