/* A waiting list is a heap of the requests that nodes would make if a resource had a certain number of units free. Once
 * it has, the first node is woken, and the list makes a request on behalf of the next. Examining such a node too early
 * or in vain changes nothing, so an entry need not be removed when its node starts by other means. */
#include "runtime/scheme/control/waitlist.h"

static bool has_units(const SchemeState *state, int list)
{
    const Need *need = &state->scheme->waitlists.items[list];
    return resource_free_units(state, need->id) >= need->count;
}

/* Tells whether this is the node's current entry, and if so clears the node's record of it. */
static bool take_entry(SchemeState *state, int list, const HeapItem *entry)
{
    ObjectState *node = &state->nodes[entry->owner];
    if (node->waitlist != list || node->waitlist_order != entry->order)
        return false;
    node->waitlist_order = 0;
    return true;
}

/* Drops the stale entries. A node can be listed twice for the same signal, so the nodes' records are restored only at
 * the end, which keeps just one of its entries. */
static void compact(SchemeState *state, int list)
{
    Heap *heap = &state->waitlists.items[list];
    const size_t count = heap->count;
    heap->count = 0;
    for (size_t i = 0; i < count; i++)
        if (take_entry(state, list, &heap->items[i]))
            heap_push(heap, heap->items[i]);
    for (size_t i = 0; i < heap->count; i++)
        state->nodes[heap->items[i].owner].waitlist_order = heap->items[i].order;
}

static void add_entry(SchemeState *state, int list, int object, const Signal *head)
{
    ObjectState *node = &state->nodes[object];
    if (node->waitlist == list && node->waitlist_order == head->order)
        return;
    node->waitlist = list;
    node->waitlist_order = head->order;
    Heap *heap = &state->waitlists.items[list];
    heap_push(heap, (HeapItem){-head->priority, head->order, object});
    if (heap->count > 2 * state_object(state, state->scheme->waitlists.items[list].id)->user_count)
        compact(state, list);
}

void waitlist_join(SchemeState *state, int object, const IntList *lists, int signal)
{
    const Signal *head = &state->signals[signal];
    for (size_t i = 0; i < lists->count; i++)
        if (!has_units(state, lists->items[i])) {
            add_entry(state, lists->items[i], object, head);
            return;
        }
}

void waitlist_release(SchemeState *state, int list)
{
    Heap *heap = &state->waitlists.items[list];
    while (heap->count && has_units(state, list)) {
        const HeapItem entry = heap_pop(heap);
        if (!take_entry(state, list, &entry))
            continue;
        state_wake(state, entry.owner);
        if (heap->count)
            heap_push(&state->requests, (HeapItem){heap->items->key, heap->items->order, ~list});
        return;
    }
}
