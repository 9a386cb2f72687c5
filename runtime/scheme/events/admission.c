/* Where counting gives the answer, a signal is lost at once, and draws no priority or patience. Otherwise it is
 * admitted tentatively, and lost at the same instant if it has neither started nor found a place by then. */
#include "runtime/scheme/events/admission.h"

#include "runtime/scheme/clause.h"
#include "runtime/scheme/events/waiting.h"

/* A failure strikes before waiting work starts, so one that is due at this instant leaves no channel free. */
static int free_channels(const SchemeState *state, int object, int being_vacated)
{
    const ObjectState *node = &state->nodes[object];
    const IndexRange failures = state_object(state, object)->failures;
    for (int i = failures.first; i < failures.first + failures.count; i++)
        if (state->failure_states[i].event && state->failure_states[i].due <= state->now)
            return 0;
    const int channels = node->size - node->occupied + being_vacated;
    return node->broken || channels < 0 ? 0 : channels;
}

/* A signal that returns to its own aggregate gives up its channel as it comes, and so is not kept out by that. */
bool admission_is_blocked(const SchemeState *state, const Signal *signal, const Link *link)
{
    const int receiver = link->to.aggregate;
    const Object *object = state_object(state, receiver);
    const ObjectState *node = &state->nodes[receiver];
    if (!object->blocks || node_places_taken(node) - node->promised_places < node->capacity ||
        object_intake(object, signal->type)->queue < 0)
        return false;
    const bool returns = signal->channel && signal->object == receiver;
    return object->predictable ? node->waiting - free_channels(state, receiver, returns) >= node->capacity : !returns;
}

/* Tells whether some work or repair is still to end at this instant, which may free a channel. */
static bool is_end_pending(const SchemeState *state)
{
    const HeapItem *next = calendar_next(state);
    return next && next->key <= state->now && event_kind(next) <= EVENT_REPAIR;
}

static bool takes_no_time(SchemeState *state, const Station *station)
{
    return !station->delay || (station->delay->fixed && execute_formula(state->run, station->delay) == 0);
}

static bool may_find_place(SchemeState *state, int object, const Station *station, int channels)
{
    const Object *layout = state_object(state, object);
    const bool may_be_released = state->nodes[object].blocked && state->has_late_releases && state->woken.first;
    return is_end_pending(state) || may_be_released || layout->preempts || layout->has_leave ||
           station->groups_by_demand || (channels && (!layout->predictable || takes_no_time(state, station)));
}

/* Tells whether a signal for which a channel is free is sure to start. Where a later signal may go ahead of it, a
 * recount must be able to judge the later one, and that cannot foresee who leaves or which work takes no time. */
static bool is_sure_to_start(SchemeState *state, int object, const Station *station)
{
    const Object *layout = state_object(state, object);
    return layout->predictable && !state->nodes[object].tentative &&
           (object_serves_in_order(layout) || !(layout->has_leave || takes_no_time(state, station)));
}

/* A newcomer must not take the channel that an earlier signal was promised, so it is judged before any work starts. */
static EventKind choose_judgement(const SchemeState *state, int object)
{
    const Object *layout = state_object(state, object);
    const ObjectState *node = &state->nodes[object];
    const bool promised = layout->predictable && node_places_taken(node) - node->tentative > node->capacity;
    return promised && !object_serves_in_order(layout) ? EVENT_RECOUNT : EVENT_OVERFLOW;
}

void admission_decide(SchemeState *state, int signal, const Intake *intake)
{
    const int object = state->signals[signal].object, channels = free_channels(state, object, 0);
    const Station *station = state_station(state, intake->station);
    const ObjectState *node = &state->nodes[object];
    const bool fits = node_places_taken(node) - channels < node->capacity;
    if (state_object(state, object)->blocks || node_places_taken(node) < node->capacity ||
        (fits && is_sure_to_start(state, object, station)))
        waiting_admit(state, signal, intake);
    else if (fits || may_find_place(state, object, station, channels))
        waiting_admit_tentatively(state, signal, intake, fits, choose_judgement(state, object));
    else
        waiting_refuse(state, signal, intake);
}

/* Signals are judged in the order of their coming, and the later ones take no place from the earlier. */
void admission_judge(SchemeState *state, int signal, EventKind kind)
{
    const int object = state->signals[signal].object;
    const int channels = kind == EVENT_RECOUNT ? free_channels(state, object, 0) : 0;
    ObjectState *node = &state->nodes[object];
    node->tentative--;
    if (node_places_taken(node) - node->tentative - channels > node->capacity)
        waiting_expire(state, signal);
    else
        waiting_confirm(state, signal);
}

void admission_check_capacity(SchemeState *state, int object)
{
    const Object *node = state_object(state, object);
    for (int i = 0; node->capacity && node->capacity->fixed && i < node->stations.count; i++) {
        const Station *station = state_station(state, node->stations.first + i);
        if (station->batch && !station->batch->fixed)
            continue;
        const double size =
            station_set_size(station) * (station->batch ? floor(execute_formula(state->run, station->batch)) : 1);
        if (state->nodes[object].capacity < size - station->largest_group && !state->run->failed) {
            state->run->failed = true;
            if (state->run->options.diagnostics)
                scheme_refuse_capacity(state->run->options.diagnostics, node, size);
        }
    }
}
