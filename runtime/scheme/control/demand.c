/* Whether a resource is short depends only on how many units are wanted, so signals are counted in groups, and the cost
 * does not grow with the length of a queue. The question is settled only when all the work that can start has started.
 * Until then a newcomer counts as waiting, and so do those for whom a unit has just been freed. A clause that looks for
 * the shortest line in the middle of an instant needs to see them. */
#include "runtime/scheme/control/demand.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/state/counters.h"
#include "runtime/scheme/state/observations.h"

#include <limits.h>

static int evaluate_units(SchemeState *state, const Formula *formula, int object)
{
    const double value = clause_value(state, formula, object), units = rint(value);
    if (units >= 0 && units <= INT_MAX && fabs(value - units) <= COUNT_TOLERANCE)
        return (int)units;
    clause_fault(state, formula->span,
                 _("%s asks for %s units of a resource at time %s, and that is no whole number from 0 to %d"),
                 state_object(state, object)->name, number_short(value).text, clause_now(state).text, INT_MAX);
    return 0;
}

static Need evaluate_need(SchemeState *state, const Need *need, int object)
{
    const int resource = need->resource ? (int)clause_value(state, need->resource, object) : need->id;
    const int units = need->units ? evaluate_units(state, need->units, object) : need->count;
    const int held = need->units && need->by_hold ? units : need->by_hold;
    return (Need){.id = resource, .count = state->run->failed ? 0 : units, .by_hold = held};
}

static int add_units(int a, int b)
{
    return a < INT_MAX - b ? a + b : INT_MAX;
}

static Needs empty_needs(const SchemeState *state, NeedsBuffer buffer)
{
    return (Needs){.items = state->resolved_needs + (size_t)buffer * state->scheme->most_needs};
}

Needs demand_resolve(SchemeState *state, const Needs *needs, int object, NeedsBuffer buffer)
{
    if (!needs_are_computed(needs))
        return *needs;
    Needs resolved = empty_needs(state, buffer);
    for (const Need *written = needs->items; written < VEC_END(*needs); written++) {
        const Need need = evaluate_need(state, written, object);
        Need *same = resolved.items;
        while (same < VEC_END(resolved) && same->id != need.id)
            same++;
        if (same < VEC_END(resolved))
            *same = (Need){.id = need.id,
                           .count = add_units(same->count, need.count),
                           .by_hold = add_units(same->by_hold, need.by_hold)};
        else if (need.count)
            resolved.items[resolved.count++] = need;
    }
    return resolved;
}

/* A signal that could never start would wait for ever, unless something can take it out of its queue. */
static void check_units(SchemeState *state, const Signal *signal, const Need *need)
{
    const Object *resource = state_object(state, need->id), *node = state_object(state, signal->object);
    const int size = state->nodes[need->id].size;
    if (need->count <= size || !resource->size->fixed ||
        (signal->type && (node->has_leave || signal_intake(state, signal)->patience)))
        return;
    Diagnostics *diagnostics =
        clause_fault(state, node->span, _("%s needs %d of %s at time %s, but that has only %d in all"), node->name,
                     need->count, resource->name, clause_now(state).text, size);
    if (diagnostics)
        diagnose_note(diagnostics, resource->span, _("the resource is declared here"));
}

uint64_t demand_open(SchemeState *state, int signal, const Needs *uses)
{
    const Signal *owner = &state->signals[signal];
    const bool computed = needs_are_computed(uses);
    if (computed)
        clause_set_signal(state, signal);
    const Needs needs = demand_resolve(state, uses, owner->object, NEEDS_FIRST_BUFFER);
    int first = 0;
    for (size_t i = needs.count; i-- > 0;) {
        const Need *need = &needs.items[i];
        const int demand = POOL_TAKE(state->demand_pool, state->demands);
        state->demands[demand] =
            (Demand){first, need->id, need->count, need->by_hold, .other_wait = state->now - owner->entered_at};
        first = demand;
        if (computed)
            check_units(state, owner, need);
    }
    state->details[signal].demand = first;
    return computed ? demand_key(state, signal) : 0;
}

uint64_t demand_key(const SchemeState *state, int signal)
{
    uint64_t key = 0;
    for (int at = state->details[signal].demand; at; at = state->demands[at].next) {
        const Demand *demand = &state->demands[at];
        key += hash_number(hash_number(hash_number(0, (uint64_t)demand->resource), (uint64_t)demand->count),
                           (uint64_t)demand->by_hold);
    }
    return key;
}

void demand_close(SchemeState *state, int signal)
{
    for (int *first = &state->details[signal].demand; *first;) {
        const int demand = *first;
        *first = state->demands[demand].next;
        POOL_GIVE_BACK(state->demand_pool, state->demands, demand);
    }
}

static void add_need(Needs *needs, Need need, bool resuming)
{
    if (resuming)
        need = (Need){.id = need.id, .count = need.count - need.by_hold};
    if (need.count)
        needs->items[needs->count++] = need;
}

Needs demand_needs(SchemeState *state, int signal, const Needs *uses, bool resuming)
{
    const bool computed = needs_are_computed(uses);
    if (!computed && !resuming)
        return *uses;
    Needs needs = empty_needs(state, NEEDS_FIRST_BUFFER);
    for (size_t i = 0; !computed && i < uses->count; i++)
        add_need(&needs, uses->items[i], resuming);
    for (int at = computed ? state->details[signal].demand : 0; at; at = state->demands[at].next) {
        const Demand *demand = &state->demands[at];
        add_need(&needs, (Need){.id = demand->resource, .count = demand->count, .by_hold = demand->by_hold}, resuming);
    }
    return needs;
}

static uint64_t group_key(int units, int type)
{
    return (uint64_t)units << 32 | (uint64_t)type;
}

static int open_group(SchemeState *state, int resource, int units, int type)
{
    int group = hash_table_get(&state->demand_groups_by_key, resource, group_key(units, type));
    if (group)
        return group;
    ObjectState *node = &state->nodes[resource];
    group = POOL_TAKE(state->demand_group_pool, state->demand_groups);
    const bool is_short = node->first_group && units > node->settled_units;
    state->demand_groups[group] =
        (DemandGroup){node->first_group, 0, resource, units, type, .shortage = {is_short, state->now}};
    if (node->first_group)
        state->demand_groups[node->first_group].previous = group;
    node->first_group = group;
    node->largest_demand = units > node->largest_demand ? units : node->largest_demand;
    hash_table_put(&state->demand_groups_by_key, resource, group_key(units, type), group);
    return group;
}

static void close_group(SchemeState *state, int number)
{
    DemandGroup *groups = state->demand_groups;
    const DemandGroup *group = &groups[number];
    *(group->previous ? &groups[group->previous].next : &state->nodes[group->resource].first_group) = group->next;
    if (group->next)
        groups[group->next].previous = group->previous;
    hash_table_remove(&state->demand_groups_by_key, group->resource, group_key(group->units, group->type));
    POOL_GIVE_BACK(state->demand_group_pool, groups, number);
}

static void set_counted(const SchemeState *state, DemandGroup *group, int counted)
{
    UPDATE_COUNTERS(state, group->resource, group->type, count_waiting, state->now, counted - group->counted);
    group->counted = counted;
}

static void join_group(SchemeState *state, Demand *demand, int units, int type)
{
    demand->group = open_group(state, demand->resource, units, type);
    DemandGroup *group = &state->demand_groups[demand->group];
    demand->joined_at = state->now;
    demand->short_until = integral_area(&group->shortage, state->now);
    group->waiting++;
    set_counted(state, group, group->counted + 1);
    if (group->shortage.level == 0) {
        state->nodes[demand->resource].has_new_demands = true;
        demand_note_change(state, demand->resource);
    }
}

/* A wait in which nothing changed is given whole or not at all, so that it has no rounding error. */
static double time_short(const SchemeState *state, const Demand *demand, const DemandGroup *group)
{
    if (group->shortage.since <= demand->joined_at)
        return group->shortage.level * (state->now - demand->joined_at);
    return fmax(0, integral_area(&group->shortage, state->now) - demand->short_until);
}

static void leave_group(SchemeState *state, Demand *demand, QueueMove move)
{
    DemandGroup *group = &state->demand_groups[demand->group];
    const double wait = time_short(state, demand, group);
    demand->other_wait += state->now - demand->joined_at - wait;
    if (group->counted)
        set_counted(state, group, group->counted - 1);
    if (move != MOVE_LEAVE)
        UPDATE_COUNTERS(state, group->resource, group->type, count_start, wait, move == MOVE_START);
    if (move == MOVE_START)
        observations_add(state, group->resource, wait);
    if (!--group->waiting)
        close_group(state, demand->group);
    demand->group = 0;
}

void demand_record_move(SchemeState *state, int signal, QueueMove move)
{
    for (int at = state->details[signal].demand; at; at = state->demands[at].next) {
        Demand *demand = &state->demands[at];
        const int units = demand->count - (move == MOVE_REJOIN ? demand->by_hold : 0);
        if (move_joins(move) && units)
            join_group(state, demand, units, state->signals[signal].type);
        else if (demand->group)
            leave_group(state, demand, move);
    }
}

double demand_other_wait(const SchemeState *state, int signal, int resource)
{
    for (int at = state->details[signal].demand; at; at = state->demands[at].next)
        if (state->demands[at].resource == resource)
            return state->demands[at].other_wait;
    return 0;
}

/* Returns whether the length of the resource's queue has changed. */
static bool settle_resource(SchemeState *state, int resource)
{
    ObjectState *node = &state->nodes[resource];
    const int units = resource_free_units(state, resource), before = node->settled_units;
    const bool same = units == before || (units >= node->largest_demand && before >= node->largest_demand);
    bool changed = false;
    for (int at = same && !node->has_new_demands ? 0 : node->first_group; at; at = state->demand_groups[at].next) {
        DemandGroup *group = &state->demand_groups[at];
        const int counted = group->units > units ? group->waiting : 0;
        integral_set(&group->shortage, state->now, counted > 0);
        if (counted != group->counted) {
            set_counted(state, group, counted);
            changed = true;
        }
    }
    node->settled_units = units;
    node->unsettled = node->has_new_demands = false;
    return changed;
}

void demand_settle(SchemeState *state)
{
    bool changed = false;
    for (; state->first_unsettled; state->first_unsettled = state->nodes[state->first_unsettled].next_unsettled)
        changed |= settle_resource(state, state->first_unsettled);
    if (changed)
        state_wake_subscribers(state, SUBSCRIBERS_TO_EVENTS);
}
