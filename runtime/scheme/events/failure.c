/* An uptime with a condition elapses only while the condition holds, and only then is its failure on the calendar. A
 * repair that needs resources asks for them through a signal of its own, which has no type and is not counted among
 * those in the scheme. So it competes with waiting work as any signal does. */
#include "runtime/scheme/events/failure.h"

#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/control/resource.h"
#include "runtime/scheme/control/waitlist.h"
#include "runtime/scheme/events/channel.h"
#include "runtime/scheme/events/transfer.h"
#include "runtime/scheme/state/calendar.h"

static const Failure *layout_of(const SchemeState *state, int failure)
{
    return &state->scheme->failures.items[failure];
}

static void run_uptime(SchemeState *state, int failure)
{
    FailureState *status = &state->failure_states[failure];
    status->due = calendar_after(state, status->due, layout_of(state, failure)->uptime->random);
    status->event = calendar_add(state, EVENT_FAILURE, status->due, failure);
}

void failure_draw_uptime(SchemeState *state, int failure)
{
    const Failure *layout = layout_of(state, failure);
    state->failure_states[failure] = (FailureState){.due = clause_duration(state, layout->uptime, layout->object)};
    if (layout->condition)
        state->nodes[layout->object].has_varying_clauses = true;
    else
        run_uptime(state, failure);
    state_wake(state, layout->object);
}

void failure_follow_conditions(SchemeState *state, int object)
{
    const IndexRange failures = state_object(state, object)->failures;
    for (int failure = failures.first; failure < failures.first + failures.count; failure++) {
        const Formula *condition = layout_of(state, failure)->condition;
        FailureState *status = &state->failure_states[failure];
        if (!condition || status->down || (clause_value(state, condition, object) != 0) == (status->event != 0))
            continue;
        if (status->event) {
            calendar_cancel(state, &status->event);
            status->due -= state->now;
        } else {
            run_uptime(state, failure);
        }
    }
}

static void schedule_repair(SchemeState *state, int failure)
{
    const Failure *layout = layout_of(state, failure);
    clause_assign(state, &layout->on_start, layout->object);
    const double repair = clause_duration(state, layout->repair, layout->object);
    calendar_add(state, EVENT_REPAIR, calendar_after(state, repair, layout->repair->random), failure);
}

static void ask_for_resources(SchemeState *state, int failure)
{
    const Failure *layout = layout_of(state, failure);
    const double priority = layout->priority ? clause_value(state, layout->priority, layout->object) : 0;
    const int signal = signal_new(state);
    state->balance.inside--;
    state->signals[signal] = (Signal){
        .object = layout->object, .order = ++state->last_sequence, .entered_at = state->now, .priority = priority};
    transfer_copy_attributes(state, signal, 0);
    demand_open(state, signal, &layout->uses);
    demand_record_move(state, signal, MOVE_JOIN);
    state->failure_states[failure].signal = signal;
    state->failure_states[failure].waiting = true;
    state->nodes[layout->object].waiting_repairs++;
    state_wake(state, layout->object);
}

void failure_occur(SchemeState *state, int failure)
{
    const Failure *layout = layout_of(state, failure);
    state->failure_states[failure] = (FailureState){.down = true};
    if (!state->nodes[layout->object].broken++)
        channel_update_broken(state, layout->object);
    if (layout->work != BROKEN_WORK_RESUMES || layout->uses.count)
        channel_spoil_work(state, layout->object, layout->work);
    if (layout->uses.count)
        ask_for_resources(state, failure);
    else
        schedule_repair(state, failure);
    state_changed(state, layout->object);
}

int failure_find_repair(SchemeState *state, int object)
{
    const IndexRange failures = state_object(state, object)->failures;
    int best = -1;
    for (int failure = failures.first; failure < failures.first + failures.count; failure++) {
        const int signal = state->failure_states[failure].signal;
        if (!state->failure_states[failure].waiting)
            continue;
        const Needs needs = demand_needs(state, signal, &layout_of(state, failure)->uses, false);
        if (!resource_is_free(state, &needs))
            waitlist_join(state, object, &layout_of(state, failure)->waitlists, signal);
        else if (best < 0 || signal_goes_before(state, signal, state->failure_states[best].signal))
            best = failure;
    }
    return best;
}

void failure_start_repair(SchemeState *state, int failure)
{
    const Failure *layout = layout_of(state, failure);
    const int signal = state->failure_states[failure].signal;
    state->failure_states[failure].waiting = false;
    state->nodes[layout->object].waiting_repairs--;
    demand_record_move(state, signal, MOVE_START);
    schedule_repair(state, failure);
    const Needs needs = demand_needs(state, signal, &layout->uses, false);
    resource_take(state, &needs, signal, true);
    demand_close(state, signal);
    state_changed(state, layout->object);
}

void failure_repair(SchemeState *state, int failure)
{
    const Failure *layout = layout_of(state, failure);
    const int signal = state->failure_states[failure].signal;
    if (signal) {
        resource_free_all(state, signal);
        state->balance.inside++;
        signal_free(state, signal);
    }
    if (!--state->nodes[layout->object].broken)
        channel_update_broken(state, layout->object);
    clause_assign(state, &layout->assignments, layout->object);
    failure_draw_uptime(state, failure);
    transfer_note_room(state, layout->object);
    state_changed(state, layout->object);
}
