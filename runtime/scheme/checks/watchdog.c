/* An ordinary event pays only for a count. The check for a loop is made once in WATCHDOG_PERIOD events. */
#include "runtime/scheme/checks/watchdog.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/clause.h"

enum { LOOP_EVENTS = 10 * MILLION };

/* A source with a COUNT may release all its signals at once, and they may cross the whole scheme in no time. So beyond
 * the fixed limit, each signal that can have come from such a source, and has been inside at this instant, is allowed
 * one event at every object. */
static double events_allowed(const SchemeState *state)
{
    const double present = (double)((int64_t)state->balance.entered - state->gone_before_instant);
    const double stock = fmin(fmin((double)state->made_by_finite_sources, present), MAX_SIGNALS);
    return LOOP_EVENTS + stock * (double)state->scheme->objects.count;
}

static bool has_alternative(const SchemeState *state, const Object *node)
{
    for (int i = 0; i < node->stations.count; i++)
        if (state_station(state, node->stations.first + i)->alternative)
            return true;
    return false;
}

static void refuse_loop(SchemeState *state, int object)
{
    const Object *layout = state_object(state, object);
    Span span = layout->span;
    for (size_t i = 0; !span.source && i < state->scheme->sources.count; i++)
        if (!state->scheme->sources.items[i].object)
            span = state->scheme->sources.items[i].span;
    Diagnostics *diagnostics = clause_fault(state, span, _("time stands still at %s: events at %s follow without end"),
                                            clause_now(state).text, layout->name);
    if (diagnostics && has_alternative(state, layout))
        diagnose_hint(diagnostics,
                      _("ИНАЧЕ (ELSE) sends a signal on at once, so a loop of them needs a delay or a place to wait"));
    else if (diagnostics)
        diagnose_hint(diagnostics, _("some delay in a loop of aggregates or activities must be positive, and so must "
                                     "the interval of a source, and an uptime or its repair"));
}

void watchdog_check_loop(SchemeState *state, int object)
{
    if ((double)(state->events - state->events_before_instant) > events_allowed(state))
        refuse_loop(state, object);
}

uint64_t watchdog_signals_at(const SchemeState *state, int object)
{
    const IndexRange links = state_object(state, object)->links;
    uint64_t count = (uint64_t)state->nodes[object].inside;
    for (int i = links.first; i < links.first + links.count; i++)
        for (int signal = state->held[i].first; signal; signal = state->signals[signal].right)
            count += !state->signals[signal].channel;
    return count;
}

void watchdog_report_signal_limit(SchemeState *state, int object)
{
    if (state->run->failed)
        return;
    uint64_t most = 0;
    for (int i = 0; i < (int)state->scheme->objects.count; i++) {
        const uint64_t count = watchdog_signals_at(state, i);
        object = count > most ? i : object;
        most = count > most ? count : most;
    }
    const Object *layout = state_object(state, object);
    Diagnostics *diagnostics =
        clause_fault(state, layout->span, _("over %d signals are in the scheme at time %s, the most of them at %s"),
                     MAX_SIGNALS, clause_now(state).text, layout->name);
    if (diagnostics)
        diagnose_hint(diagnostics, _("signals come faster than they are served, or a loop copies them"));
}
