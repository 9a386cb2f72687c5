/* A channel goes from idle to active, perhaps to blocked, and back to idle; a failure suspends it in any of these. */
#include "runtime/scheme/events/channel.h"

#include "runtime/scheme/checks/deadlock.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/resource.h"
#include "runtime/scheme/events/loss.h"
#include "runtime/scheme/events/transfer.h"
#include "runtime/scheme/events/waiting.h"

/* An aggregate may have more channels than anyone could follow. Past this many, the trace leaves out the failures of
 * those that have never worked, and idle ones are not kept in the order of their numbers. */
enum { TRACED_CHANNELS = 256 };

static void write_trace(const SchemeState *state, int object, int channel, Phase phase, int signal)
{
    const Trace *trace = state->run->options.trace;
    PhaseChange change = {state->now, object, channel, phase, .waiting = (size_t)state->nodes[object].waiting};
    if (signal) {
        const Signal *held = &state->signals[signal];
        change.type = held->channel ? held->served_as : held->type;
        change.serial = held->serial;
        change.input = held->input;
        change.output = held->channel && !held->process ? held->output : 0;
    }
    trace->change(trace->data, state->scheme, &change);
}

static inline void trace_phase(const SchemeState *state, const Channel *channel, Phase phase, int signal)
{
    if (state->run->options.trace)
        write_trace(state, channel->object, channel->number, phase, signal);
}

static void record_activity(const SchemeState *state, const Channel *channel, int by)
{
    const int process = state_object(state, channel->object)->process;
    UPDATE_COUNTERS(state, process, channel->type, count_active, state->now, by);
    UPDATE_COUNTERS(state, process, channel->type, count_any_active, state->now);
    UPDATE_COUNTERS(state, channel->object, channel->type, count_any_active, state->now);
}

static inline void record_active(const SchemeState *state, const Channel *channel, int by)
{
    UPDATE_COUNTERS(state, channel->object, channel->type, count_active, state->now, by);
    if (channel->object >= state->scheme->aggregate_count)
        record_activity(state, channel, by);
}

static int occupy(SchemeState *state, int object)
{
    ObjectState *node = &state->nodes[object];
    int channel = node->idle_channel;
    if (!channel) {
        channel = POOL_TAKE(state->channel_pool, state->channels);
        state->channels[channel] = (Channel){.object = object, .number = ++node->channel_count};
    }
    Channel *channels = state->channels;
    node->idle_channel = channels[channel].next;
    channels[channel].next = 0;
    channels[channel].previous = node->last_channel;
    *(node->last_channel ? &channels[node->last_channel].next : &node->first_channel) = channel;
    node->last_channel = channel;
    if (++node->occupied > node->size)
        counters_update_available(state, node);
    return channel;
}

/* Only a trace shows which channel gets the work, so only with a trace is the idle list kept in order, lowest number
 * first. */
static inline void vacate(SchemeState *state, int channel)
{
    Channel *channels = state->channels, *idle = &channels[channel];
    ObjectState *node = &state->nodes[idle->object];
    *(idle->previous ? &channels[idle->previous].next : &node->first_channel) = idle->next;
    *(idle->next ? &channels[idle->next].previous : &node->last_channel) = idle->previous;
    int *place = &node->idle_channel;
    for (int i = 0; state->run->options.trace && i < TRACED_CHANNELS && *place; i++)
        place = channels[*place].number < idle->number ? &channels[*place].next : place;
    idle->next = *place;
    *place = channel;
    if (node->occupied-- > node->size)
        counters_update_available(state, node);
}

void channel_activate(SchemeState *state, int station, int signal, double due)
{
    const Station *layout = state_station(state, station);
    const int number = occupy(state, layout->object);
    Channel *channel = &state->channels[number];
    channel->station = station;
    channel->signal = signal;
    channel->type = state->signals[signal].type;
    channel->due = due;
    channel->event = calendar_add(state, EVENT_END, due, number);
    state->working++;
    record_active(state, channel, 1);
    trace_phase(state, channel, PHASE_ACTIVE, signal);
    state_changed(state, layout->object);
}

/* Returns the first signal of the batch. */
static inline int stop_work(SchemeState *state, Channel *channel)
{
    const int signal = channel->signal;
    channel->signal = 0;
    state->working--;
    record_active(state, channel, -1);
    return signal;
}

static void block(SchemeState *state, int number, int signal)
{
    Channel *channel = &state->channels[number];
    channel->blocked = true;
    state->nodes[channel->object].blocked++;
    deadlock_note_blocking(state);
    UPDATE_COUNTERS(state, channel->object, channel->type, count_blocked, state->now, 1);
    trace_phase(state, channel, PHASE_BLOCKED, signal);
}

void channel_finish(SchemeState *state, int channel)
{
    Channel *done = &state->channels[channel];
    const Station *station = state_station(state, done->station);
    const int first = stop_work(state, done);
    done->event = 0;
    for (int signal = first; signal; signal = state->signals[signal].next) {
        done->finished++;
        UPDATE_COUNTERS(state, done->object, state->signals[signal].type, count_served, 1);
    }
    int held = 0;
    for (int signal = first, next; signal; signal = next) {
        Signal *finished = &state->signals[signal];
        next = finished->next;
        finished->channel = channel;
        finished->served_as = finished->type;
        if (finished->holding | station->tracks_demand)
            resource_end_work(state, signal, station);
        finished->output = clause_exit(state, &station->exit, signal);
        const int before = done->finished;
        transfer_send(state, signal);
        held = !held && done->finished == before ? signal : held;
    }
    if (held)
        block(state, channel, held);
    state_changed(state, station->object);
}

void channel_release_signal(SchemeState *state, int signal)
{
    Signal *departing = &state->signals[signal];
    Channel *channel = &state->channels[departing->channel];
    const int object = channel->object;
    ObjectState *node = &state->nodes[object];
    node->inside--;
    UPDATE_COUNTERS(state, object, departing->served_as, count_leaving, state->now - departing->entered_at);
    if (!--channel->finished) {
        if (channel->blocked) {
            channel->blocked = false;
            node->blocked--;
            if (!node->broken)
                UPDATE_COUNTERS(state, object, channel->type, count_blocked, state->now, -1);
        }
        vacate(state, departing->channel);
        trace_phase(state, channel, node->broken ? PHASE_BROKEN : PHASE_IDLE, signal);
        if (node->waiting | node->blocked_senders)
            state_wake(state, object);
    }
    departing->channel = 0;
    transfer_note_room(state, object);
    state_changed(state, object);
}

/* Stops work before its end, and vacates its channel. Returns the first signal of the batch. */
static int abandon_work(SchemeState *state, int number)
{
    Channel *channel = &state->channels[number];
    const int signal = channel->signal;
    if (channel->event) {
        record_active(state, channel, -1);
        calendar_cancel(state, &channel->event);
    }
    channel->signal = 0;
    state->working--;
    resource_interrupt_work(state, signal);
    vacate(state, number);
    return signal;
}

void channel_interrupt(SchemeState *state, int channel)
{
    const Channel *victim = &state->channels[channel];
    const bool paused = !victim->event;
    const int signal = abandon_work(state, channel);
    waiting_requeue(state, signal, victim->station, paused ? victim->due : victim->due - state->now);
    if (!paused)
        trace_phase(state, victim, PHASE_IDLE, signal);
}

static void lose_work(SchemeState *state, int channel)
{
    const int object = state->channels[channel].object;
    const int first = abandon_work(state, channel);
    for (int signal = first, next; signal; signal = next) {
        next = state->signals[signal].next;
        state->nodes[object].inside--;
        loss_handle(state, signal);
    }
}

void channel_spoil_work(SchemeState *state, int object, BrokenWork work)
{
    for (int number = state->nodes[object].first_channel, next; number; number = next) {
        Channel *channel = &state->channels[number];
        next = channel->next;
        if (!channel->signal)
            continue;
        if (work == BROKEN_WORK_RESTARTS)
            channel->due = state->details[channel->signal].duration;
        if (work == BROKEN_WORK_IS_LOST)
            lose_work(state, number);
        else if (state_station(state, channel->station)->yields_to_repair)
            channel_interrupt(state, number);
    }
}

static void switch_occupied(SchemeState *state, int number, bool broken)
{
    Channel *channel = &state->channels[number];
    if (channel->blocked) {
        UPDATE_COUNTERS(state, channel->object, channel->type, count_blocked, state->now, broken ? -1 : 1);
        trace_phase(state, channel, broken ? PHASE_BROKEN : PHASE_BLOCKED, 0);
        return;
    }
    if (broken) {
        calendar_cancel(state, &channel->event);
        channel->due -= state->now;
    } else {
        channel->due = calendar_after(state, channel->due, false);
        channel->event = calendar_add(state, EVENT_END, channel->due, number);
    }
    record_active(state, channel, broken ? -1 : 1);
    trace_phase(state, channel, broken ? PHASE_BROKEN : PHASE_ACTIVE, channel->signal);
}

void channel_update_broken(SchemeState *state, int object)
{
    ObjectState *node = &state->nodes[object];
    for (int channel = node->first_channel; channel; channel = state->channels[channel].next)
        switch_occupied(state, channel, node->broken);
    counters_update_available(state, node);
    if (!state->run->options.trace)
        return;

    const Phase phase = node->broken ? PHASE_BROKEN : PHASE_IDLE;
    for (int channel = node->idle_channel; channel; channel = state->channels[channel].next)
        trace_phase(state, &state->channels[channel], phase, 0);
    if (node->broken)
        node->traced_broken = node->size < TRACED_CHANNELS ? node->size : TRACED_CHANNELS;
    for (int number = node->channel_count + 1; number <= node->traced_broken; number++)
        write_trace(state, object, number, phase, 0);
}
