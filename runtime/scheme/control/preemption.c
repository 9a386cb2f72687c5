/* The work that may be interrupted for an aggregate or a resource is kept in a heap. Work that has ended stays there
 * until it comes to the top or outnumbers the rest, so the code that ends work, which all nodes share, need not know of
 * the heaps. */
#include "runtime/scheme/control/preemption.h"

#include "runtime/scheme/control/resource.h"

static bool is_in_progress(const SchemeState *state, const HeapItem *work)
{
    const Channel *channel = &state->channels[work->owner];
    return channel->signal && channel->preemption_order == work->order;
}

static void compact(const SchemeState *state, Heap *heap)
{
    const size_t count = heap->count;
    heap->count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_in_progress(state, &heap->items[i]))
            heap_push(heap, heap->items[i]);
}

static void add_work(SchemeState *state, int object, HeapItem work)
{
    Heap *heap = &state->preemptible.items[object];
    if (heap->count >= 2 * (size_t)state->nodes[object].occupied)
        compact(state, heap);
    heap_push(heap, work);
}

/* The complement of the sequence number puts the latest work first. */
void preemption_add_work(SchemeState *state, int channel, const Needs *needs)
{
    Channel *own = &state->channels[channel];
    const Object *node = state_object(state, own->object);
    own->preemption_order = ~++state->last_sequence;
    const HeapItem work = {state->signals[own->signal].priority, own->preemption_order, channel};
    if (node->kind == OBJECT_AGGREGATE && (node->preempts || node->stops_at_once))
        add_work(state, own->object, work);
    for (const Need *need = needs->items; need < VEC_END(*needs); need++)
        if (need->count > need->by_hold && state_object(state, need->id)->contested)
            add_work(state, need->id, work);
}

int preemption_find_victim(SchemeState *state, int object)
{
    Heap *heap = &state->preemptible.items[object];
    while (heap->count && !is_in_progress(state, heap->items))
        heap_pop(heap);
    return heap->count ? heap->items->owner : 0;
}

static int units_of_victim(const SchemeState *state, int channel, int resource)
{
    return resource_used_by(state, state->channels[channel].signal, resource);
}

/* Adds victims until the need is met, and tells whether it is. The resource's heap is left with the same work. */
static bool meet_need(SchemeState *state, const Need *need, double priority)
{
    Heap *heap = &state->preemptible.items[need->id], *victims = &state->victims, *passed = &state->passed_over;
    int units = resource_free_units(state, need->id);
    for (size_t i = 0; i < victims->count; i++)
        units += units_of_victim(state, victims->items[i].owner, need->id);
    while (units < need->count && preemption_find_victim(state, need->id) && heap->items->key < priority) {
        const HeapItem work = heap_pop(heap);
        heap_push(passed, work);
        if (state->channels[work.owner].chosen)
            continue;
        state->channels[work.owner].chosen = true;
        heap_push(victims, work);
        units += units_of_victim(state, work.owner, need->id);
    }
    while (passed->count)
        heap_push(heap, passed->items[--passed->count]);
    return units >= need->count;
}

bool preemption_find_victims(SchemeState *state, const Needs *needs, double priority)
{
    bool met = true;
    state->victims.count = 0;
    for (const Need *need = needs->items; met && need < VEC_END(*needs); need++)
        met = need->count <= state->nodes[need->id].size && meet_need(state, need, priority);
    for (size_t i = 0; i < state->victims.count; i++)
        state->channels[state->victims.items[i].owner].chosen = false;
    return met;
}
