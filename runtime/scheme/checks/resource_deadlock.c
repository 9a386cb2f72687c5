/* This is the usual reduction of a resource graph. All units count as obtainable except those of signals that wait and
 * can never give up. Such a signal that could then have all it needs is taken to give its own back. Those that are left
 * wait for each other. */
#include "runtime/scheme/checks/resource_deadlock.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/state/subqueue.h"

/* A chain of signals that wait for each other may need a pass for each. Past this many, there is no verdict. */
enum { MAX_PASSES = 100 };

typedef struct {
    int signal;
    bool resumes;
} WaitingHolder;

typedef struct {
    SchemeState *state;
    Arena *arena;
    VEC(WaitingHolder) holders;
    int *withheld; /* This gives, for each resource, the units that those holders have. */
} HolderSearch;

static void count_units(HolderSearch *search, int signal, int sign)
{
    const SchemeState *state = search->state;
    for (int at = state->signals[signal].holding; at; at = state->holdings[at].next)
        search->withheld[state->holdings[at].resource] += sign * state->holdings[at].count;
}

static void add_holders(HolderSearch *search, int parent, bool resumes)
{
    const SchemeState *state = search->state;
    for (int queue = subqueue_first(state, parent); queue != NO_QUEUE; queue = subqueue_next(state, queue))
        for (int signal = 0; (signal = queue_after(state->signals, &state->queues[queue], signal));)
            if (state->signals[signal].holding && !state->signals[signal].event) {
                VEC_PUSH(search->arena, search->holders, (WaitingHolder){signal, resumes});
                count_units(search, signal, 1);
            }
}

/* Returns a resource of which the holders keep too much for this one ever to start, or 0. */
static int find_lacking(const HolderSearch *search, WaitingHolder holder)
{
    SchemeState *state = search->state;
    const Station *station = state_station(state, state->signals[holder.signal].station);
    const Needs needs = demand_needs(state, holder.signal, &station->uses, holder.resumes);
    for (const Need *need = needs.items; need < VEC_END(needs); need++) {
        const int size = state->nodes[need->id].size;
        if (state_object(state, need->id)->size->fixed && need->count <= size &&
            need->count > size - search->withheld[need->id])
            return need->id;
    }
    return 0;
}

/* Drops the holders that can go on, and tells whether there were any. */
static bool reduce(HolderSearch *search)
{
    const size_t before = search->holders.count;
    search->holders.count = 0;
    for (size_t i = 0; i < before; i++) {
        const WaitingHolder holder = search->holders.items[i];
        if (find_lacking(search, holder))
            search->holders.items[search->holders.count++] = holder;
        else
            count_units(search, holder.signal, -1);
    }
    return search->holders.count < before;
}

static void warn(const HolderSearch *search, Diagnostics *diagnostics)
{
    const SchemeState *state = search->state;
    const WaitingHolder *first = search->holders.items;
    for (const WaitingHolder *holder = first; holder < VEC_END(search->holders); holder++)
        if (state->signals[holder->signal].waiting_since < state->signals[first->signal].waiting_since)
            first = holder;
    const Signal *signal = &state->signals[first->signal];
    const Object *activity = state_object(state, signal->object);
    const int lacking = find_lacking(search, *first);
    diagnose_warning(
        diagnostics, activity->span,
        _("deadlock: since time %s a signal has held %s and waited at %s for %s, which waiting signals hold"),
        number_short(signal->waiting_since).text, state_object(state, state->holdings[signal->holding].resource)->name,
        activity->name, state_object(state, lacking)->name);
    diagnose_hint(diagnostics, state->holdings[signal->holding].resource == lacking
                                   ? _("what a signal holds already, a later activity need not ask for again")
                                   : _("let every process take its resources in the same order, or all at once"));
}

void resource_deadlock_report(SchemeState *state, Diagnostics *diagnostics)
{
    const Scheme *scheme = state->scheme;
    if (state->holding_pool.count == 1)
        return;
    HolderSearch search = {.state = state, .arena = arena_new()};
    search.withheld = NEW_ARRAY(search.arena, int, scheme->objects.count);
    for (const Station *station = scheme->stations.items; station < VEC_END(scheme->stations); station++) {
        if (station->object < scheme->aggregate_count)
            continue;
        add_holders(&search, station->interrupted_queue, true);
        if (!station->leave)
            add_holders(&search, station->queue, false);
    }
    int passes = 0;
    while (passes < MAX_PASSES && reduce(&search))
        passes++;
    if (search.holders.count && passes < MAX_PASSES)
        warn(&search, diagnostics);
    arena_free(search.arena);
}
