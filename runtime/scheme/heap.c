/* The parts of a heap that allocate. */
#include "runtime/scheme/heap.h"

#include "runtime/base/memory.h"

Heap heap_copy(const Heap *heap)
{
    if (!heap->count)
        return (Heap){0};
    return (Heap){memory_copy(heap->items, heap->count, sizeof *heap->items), heap->count, heap->count};
}

void heap_grow(Heap *heap)
{
    const size_t capacity = 2 * heap->capacity + 16;
    heap->items = memory_resize(heap->items, capacity, sizeof *heap->items);
    heap->capacity = capacity;
}
