/* The search marks each aggregate that is fully blocked as stuck, and then clears the mark of each that waits for an
 * unmarked one. Those that stay marked wait for each other. */
#include "runtime/scheme/checks/deadlock.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/events/admission.h"

#include <stdlib.h>

enum { NAMES_SHOWN = 8 };

static bool is_constant(const Formula *formula)
{
    return !formula || formula->fixed;
}

static bool can_shrink(const SchemeState *state, const Object *object)
{
    for (int i = 0; i < object->intake_count; i++)
        if (object->intakes[i].patience) {
            const Station *station = state_station(state, object->intakes[i].station);
            if (state->queues[object->intakes[i].queue].count ||
                (station->forms_sets && state->queues[station->queue].count))
                return true;
        }
    return false;
}

/* Tells whether the only way to make room in an aggregate is for a blocked signal to leave. */
static bool is_fully_blocked(const SchemeState *state, int object)
{
    const ObjectState *node = &state->nodes[object];
    const Object *layout = state_object(state, object);
    return node->blocked && node->blocked == node->occupied && node->blocked >= node->size &&
           is_constant(layout->size) && is_constant(layout->capacity) && !can_shrink(state, layout) &&
           !(layout->has_leave && node_places_taken(node));
}

/* Returns the link on which a stuck receiver blocks the first signal that is held at an output, or NULL. */
static const Link *find_blocking_link(const SchemeState *state, IndexRange links)
{
    const Signal *signal = &state->signals[state->held[links.first].first];
    const Link *first = &state->scheme->links.items[links.first];
    for (const Link *link = first; link < first + links.count; link++)
        if (state->nodes[link->to.aggregate].stuck && admission_is_blocked(state, signal, link))
            return link;
    return NULL;
}

/* Returns a link to a stuck receiver if all the outputs that hold signals have one, and otherwise NULL. */
static const Link *find_link_if_all_blocked(const SchemeState *state, int object)
{
    const Object *layout = state_object(state, object);
    const Link *blocking = NULL;
    for (const IndexRange *links = layout->outputs; links < layout->outputs + layout->output_count; links++)
        if (links->count && state->held[links->first].count && !(blocking = find_blocking_link(state, *links)))
            return NULL;
    return blocking;
}

/* Clears the mark of an aggregate that may yet move, and then of those that waited for it. `pending` is scratch space
 * for a stack of the marked aggregates. */
static void clear_stuck(SchemeState *state, int object, int *pending)
{
    if (!state->nodes[object].stuck || find_link_if_all_blocked(state, object))
        return;
    state->nodes[object].stuck = false;
    int count = 0;
    for (pending[count++] = object; count;) {
        const Object *freed = state_object(state, pending[--count]);
        for (int i = 0; i < freed->input_count; i++) {
            const int sender = freed->inputs[i] < 0 ? 0 : state->scheme->links.items[freed->inputs[i]].from.aggregate;
            if (state->nodes[sender].stuck && !find_link_if_all_blocked(state, sender)) {
                state->nodes[sender].stuck = false;
                pending[count++] = sender;
            }
        }
    }
}

/* Each stuck aggregate waits for another, so a walk as long as their number ends on a cycle. */
static void refuse_deadlock(SchemeState *state, int object)
{
    Diagnostics *diagnostics = state->run->options.diagnostics;
    if (!diagnostics) {
        state->run->failed = true;
        return;
    }
    for (int i = 0; i < state->scheme->aggregate_count; i++)
        object = find_link_if_all_blocked(state, object)->to.aggregate;
    const char *cycle = "";
    int member = object;
    for (int i = 0; i < NAMES_SHOWN && (!i || member != object); i++) {
        const Link *blocking = find_link_if_all_blocked(state, member);
        member = blocking->to.aggregate;
        cycle = arena_printf(diagnostics->arena, "%s%s%s(%d)->%s(%d)", cycle, i ? ", " : "",
                             state_object(state, blocking->from.aggregate)->name, blocking->from.number,
                             state_object(state, member)->name, blocking->to.number);
    }
    if (clause_fault(state, state_object(state, object)->span,
                     _("deadlock by time %s: each aggregate is full and blocked by the next, in %s%s"),
                     number_short(state->last_block_time).text, cycle, member == object ? "" : ", …"))
        diagnose_hint(diagnostics, _("give one of them more places, or let fewer signals into the loop"));
}

void deadlock_detect(SchemeState *state)
{
    const int count = state->scheme->aggregate_count;
    int suspects = 0;
    state->may_deadlock = false;
    for (int i = 1; i < count; i++)
        suspects += state->nodes[i].stuck = is_fully_blocked(state, i);
    if (!suspects)
        return;
    int *pending = memory_alloc(suspects, sizeof *pending);
    for (int i = 1; i < count; i++)
        clear_stuck(state, i, pending);
    free(pending);
    for (int i = 1; i < count && !state->run->failed; i++)
        if (state->nodes[i].stuck)
            refuse_deadlock(state, i);
}
