/* Each queue or subqueue offers one candidate, which is its head unless the station is selective. */
#include "runtime/scheme/control/candidate.h"

#include "runtime/evaluate/execute.h"
#include "runtime/scheme/clause.h"
#include "runtime/scheme/control/condition.h"
#include "runtime/scheme/control/demand.h"
#include "runtime/scheme/control/preemption.h"
#include "runtime/scheme/control/resource.h"
#include "runtime/scheme/state/subqueue.h"

/* Each signal of the highest priority must have the same chance, whichever of the node's queues it is in. So a queue's
 * key is distributed as the least of n exponential draws, where n is its number of such signals. */
static int draw_head(SchemeState *state, ObjectState *node, Queue *queue)
{
    if (queue->drawn_at_start != node->starts) {
        const int top_count = queue_count_top_priority(state->signals, queue);
        queue->random_head = queue_at(state->signals, queue, (int)random_below(node->random, (uint64_t)top_count));
        queue->random_key = random_exponential(node->random) / top_count;
        queue->drawn_at_start = node->starts;
    }
    return queue->random_head;
}

int candidate_sorted_head(SchemeState *state, int object, Queue *queue)
{
    if (state_object(state, object)->discipline == DISCIPLINE_RANDOM)
        return draw_head(state, &state->nodes[object], queue);
    return queue_head(state->signals, queue);
}

/* Tells whether one candidate of a node goes before another. At equal priority, interrupted work goes first. */
static bool is_better(const SchemeState *state, const StartCandidate *candidate, const StartCandidate *other)
{
    const Signal *a = &state->signals[candidate->signal], *b = &state->signals[other->signal];
    if (a->priority != b->priority)
        return a->priority > b->priority;
    if (!candidate->batch || !other->batch)
        return candidate->batch == other->batch ? a->order < b->order : !candidate->batch;
    if (state_object(state, a->object)->discipline == DISCIPLINE_RANDOM)
        return candidate->random_key < other->random_key;
    return (a->order < b->order) != state->queues[candidate->queue].lifo;
}

static inline void prefer(const SchemeState *state, StartCandidate *best, const StartCandidate *candidate)
{
    if (!best->signal || is_better(state, candidate, best))
        *best = *candidate;
}

/* Returns how many signals wait at a station or, for an assembly, how many complete sets of parts. */
static int count_sets(const SchemeState *state, const Station *station)
{
    if (station->queue >= 0)
        return state->queues[station->queue].count;
    int sets = station->parts.count ? MAX_SIGNALS : 0;
    for (const Need *part = station->parts.items; part < VEC_END(station->parts); part++) {
        const int enough = state->queues[station_part_queue(state, station, part)].count / part->count;
        sets = enough < sets ? enough : sets;
    }
    return sets;
}

bool candidate_has_signals(SchemeState *state, int station)
{
    const Station *layout = state_station(state, station);
    const double batch = layout->batch && layout->batch->fixed ? floor(execute_formula(state->run, layout->batch)) : 1;
    return count_sets(state, layout) >= fmax(batch, 1) ||
           (layout->interrupted_queue >= 0 && state->queues[layout->interrupted_queue].count);
}

__attribute__((noinline)) static bool can_get_resources(SchemeState *state, const Station *station,
                                                        const StartCandidate *candidate)
{
    const Object *node = state_object(state, station->object);
    const Needs needs = demand_needs(state, candidate->signal, &station->uses, !candidate->batch);
    return resource_can_take(state, &needs, state->channels[candidate->victim].signal) ||
           (node->preempts && node->kind == OBJECT_ACTIVITY &&
            preemption_find_victims(state, &needs, state->signals[candidate->signal].priority));
}

/* Most work needs fixed resources, and can take none from other work. */
static inline bool has_resources(SchemeState *state, const Station *station, const StartCandidate *candidate)
{
    if (!station->uses.count)
        return true;
    if (station->groups_by_demand || !candidate->batch || state_object(state, station->object)->preempts)
        return can_get_resources(state, station, candidate);
    return resource_is_free(state, &station->uses);
}

/* Makes the candidate the first signal of its queue for which WHEN holds. A pre-empting signal further back may have
 * too low a priority for the resources that the head could get. */
static bool select_signal(SchemeState *state, const Station *station, StartCandidate *candidate)
{
    if (!condition_select(state, station, candidate->queue, 1))
        return false;
    candidate->signal = state->selection.items->owner;
    candidate->random_key = (Cell){.bits = state->selection.items->order}.number;
    return has_resources(state, station, candidate);
}

/* Checks the batch and the condition, and sets the candidate's batch size. */
static bool meets_conditions(SchemeState *state, const Station *station, StartCandidate *candidate, int sets)
{
    if (station->selective && !select_signal(state, station, candidate))
        return false;
    clause_set_signal(state, candidate->signal);
    const double batch = station->batch ? clause_count(state, station->batch, station->object, 1) : 1;
    if (batch > sets)
        return false;
    candidate->batch = (int)batch;
    if (station->selective)
        return batch == 1 || condition_select(state, station, candidate->queue, candidate->batch) == candidate->batch;
    return !station->condition || condition_holds(state, candidate->station, candidate->signal);
}

static inline bool meets_requirements(SchemeState *state, StartCandidate *candidate, int sets)
{
    const Station *station = state_station(state, candidate->station);
    return has_resources(state, station, candidate) &&
           ((!station->batch && !station->condition) || meets_conditions(state, station, candidate, sets));
}

static inline StartCandidate head_candidate(SchemeState *state, int station, int queue, int victim)
{
    const Station *layout = state_station(state, station);
    const int head = layout->selective ? queue_head(state->signals, &state->queues[queue])
                                       : candidate_head(state, layout->object, queue);
    return (StartCandidate){head, station, queue, 1, victim, state->queues[queue].random_key};
}

/* An assembly that forms no sets takes the heads of the queues of its parts. The best of them stands for all. */
__attribute__((noinline)) static void offer_parts(SchemeState *state, StartCandidate *best, int station, int victim)
{
    const Station *layout = state_station(state, station);
    const int sets = count_sets(state, layout);
    StartCandidate candidate = {0};
    for (size_t i = 0; sets && i < layout->parts.count; i++) {
        const StartCandidate part =
            head_candidate(state, station, station_part_queue(state, layout, &layout->parts.items[i]), victim);
        prefer(state, &candidate, &part);
    }
    if (sets && meets_requirements(state, &candidate, sets))
        prefer(state, best, &candidate);
}

/* Tells whether it has suspended the subqueue. What a node could pre-empt changes with no unit being freed, and so does
 * what is set aside for another receiver of a held signal. */
__attribute__((noinline)) static bool suspend_if_lacking(SchemeState *state, const Station *station, int queue)
{
    if (state_object(state, station->object)->preempts || state->reserved.count)
        return false;
    const Needs needs = demand_needs(state, state->queues[queue].first, &station->uses, false);
    for (const Need *need = needs.items; need < VEC_END(needs); need++)
        if (resource_free_units(state, need->id) < need->count) {
            subqueue_suspend(state, queue, need->id);
            return true;
        }
    return false;
}

static inline void offer_new_work(SchemeState *state, StartCandidate *best, int station, int victim)
{
    const Station *layout = state_station(state, station);
    if (layout->queue < 0)
        offer_parts(state, best, station, victim);
    for (int queue = subqueue_first_active(state, layout->queue), next; queue != NO_QUEUE; queue = next) {
        next = subqueue_next_active(state, queue);
        if (layout->groups_by_demand && suspend_if_lacking(state, layout, queue))
            continue;
        StartCandidate candidate = head_candidate(state, station, queue, victim);
        if (meets_requirements(state, &candidate, state->queues[queue].count))
            prefer(state, best, &candidate);
    }
}

static inline void offer_interrupted_work(SchemeState *state, StartCandidate *best, int station, int victim)
{
    const Station *layout = state_station(state, station);
    for (int queue = subqueue_first_active(state, layout->interrupted_queue); queue != NO_QUEUE;
         queue = subqueue_next_active(state, queue)) {
        const StartCandidate candidate = {queue_head(state->signals, &state->queues[queue]), station, queue,
                                          .victim = victim};
        if (has_resources(state, layout, &candidate))
            prefer(state, best, &candidate);
    }
}

/* Sets `victim` if the channel would have to be taken from other work. */
static inline bool find_channel(SchemeState *state, int object, int *victim)
{
    const ObjectState *node = &state->nodes[object];
    *victim = 0;
    return !node->broken && (node->occupied < node->size || (state_object(state, object)->preempts && node->size &&
                                                             (*victim = preemption_find_victim(state, object))));
}

bool candidate_has_channel(SchemeState *state, int object)
{
    int victim;
    return find_channel(state, object, &victim);
}

bool candidate_find(SchemeState *state, int object, StartCandidate *best)
{
    const IndexRange stations = state_object(state, object)->stations;
    int victim;
    if (!find_channel(state, object, &victim))
        return false;
    best->signal = 0;
    for (int station = stations.first; station < stations.first + stations.count; station++) {
        offer_new_work(state, best, station, victim);
        if (state->nodes[object].interrupted)
            offer_interrupted_work(state, best, station, victim);
    }
    return best->signal &&
           (!victim || state->signals[best->signal].priority > state->signals[state->channels[victim].signal].priority);
}
