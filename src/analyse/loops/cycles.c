/* This is Johnson's algorithm for the elementary circuits of a graph, with explicit stacks. It takes each junction in
 * turn, finds the loops through it, and removes it. */
#include "src/analyse/loops/cycles.h"

#include "runtime/base/hash.h"

#include <stdlib.h>

/* The search may look at this many arcs for each entry of its limit. */
enum { VISITS_PER_ENTRY = 16 };

typedef struct {
    uint32_t junction, next_arc;
    size_t loop_count; /* The tree had this many loops when the junction was entered. */
} CircuitFrame;

typedef struct {
    const LoopGraph *graph;
    Arena *arena;
    CycleTree tree;
    size_t visits;
    uint32_t turn;     /* Each start has a new number, which cancels the marks of the one before. */
    uint32_t *blocked; /* A junction is blocked if it has this turn's number. */
    uint32_t *waiting; /* If an arc has that number, unblocking its end unblocks its start. */
    bool *removed;
    VEC(CircuitFrame) stack;
    IndexList unblocking;
} CircuitSearch;

static void unblock(CircuitSearch *search, uint32_t junction)
{
    search->blocked[junction] = 0;
    VEC_PUSH(search->arena, search->unblocking, junction);
    while (search->unblocking.count > 0) {
        const IndexList *in = &search->graph->junctions.items[search->unblocking.items[--search->unblocking.count]].in;
        search->visits += in->count;
        for (size_t i = 0; i < in->count; i++) {
            const uint32_t arc = in->items[i], from = search->graph->arcs.items[arc].from;
            if (search->waiting[arc] == search->turn && search->blocked[from] == search->turn) {
                search->blocked[from] = 0;
                VEC_PUSH(search->arena, search->unblocking, from);
            }
            search->waiting[arc] = 0;
        }
    }
}

static void enter(CircuitSearch *search, uint32_t junction)
{
    search->blocked[junction] = search->turn;
    VEC_PUSH(search->arena, search->stack, (CircuitFrame){junction, 0, search->tree.loop_count});
}

/* The entry of an arc that has led to no loop is the last one, and is taken back. */
static void leave(CircuitSearch *search)
{
    const CircuitFrame frame = search->stack.items[--search->stack.count];
    if (search->tree.loop_count > frame.loop_count) {
        unblock(search, frame.junction);
        return;
    }
    const IndexList *out = &search->graph->junctions.items[frame.junction].out;
    for (size_t i = 0; i < out->count; i++)
        search->waiting[out->items[i]] = search->turn;
    search->tree.entries.count -= search->stack.count > 0;
}

static void follow(CircuitSearch *search, uint32_t arc, uint32_t start)
{
    CycleTree *tree = &search->tree;
    const uint32_t to = search->graph->arcs.items[arc].to, depth = (uint32_t)search->stack.count - 1;
    search->visits++;
    if (to != start && (search->removed[to] || search->blocked[to] == search->turn))
        return;
    VEC_PUSH(search->arena, tree->entries, (CycleEntry){arc, depth, to == start});
    if (to == start) {
        tree->loop_count++;
        tree->arc_total += depth + 1;
    } else {
        enter(search, to);
    }
}

static bool find_loops_through(CircuitSearch *search, uint32_t start, size_t limit)
{
    search->turn++;
    enter(search, start);
    while (search->stack.count > 0) {
        if (search->tree.entries.count > limit || search->visits > VISITS_PER_ENTRY * limit)
            return false;
        CircuitFrame *frame = &search->stack.items[search->stack.count - 1];
        const IndexList *out = &search->graph->junctions.items[frame->junction].out;
        if (frame->next_arc < out->count)
            follow(search, out->items[frame->next_arc++], start);
        else
            leave(search);
    }
    search->removed[start] = true;
    return true;
}

typedef struct {
    uint64_t degree;
    uint32_t junction;
} StartRank;

static int compare_starts(const void *a, const void *b)
{
    const StartRank *first = a, *second = b;
    if (first->degree != second->degree)
        return first->degree > second->degree ? -1 : 1;
    const uint64_t one = hash_number(0, first->junction), other = hash_number(0, second->junction);
    return (one > other) - (one < other);
}

/* Removing the busiest junctions first, and equal ones in a scattered order, soon breaks the graph into small pieces.
 */
static const StartRank *order_starts(const LoopGraph *graph, Arena *arena)
{
    StartRank *starts = NEW_ARRAY(arena, StartRank, graph->junctions.count);
    for (uint32_t i = 0; i < graph->junctions.count; i++)
        starts[i] = (StartRank){graph->junctions.items[i].in.count * graph->junctions.items[i].out.count, i};
    qsort(starts, graph->junctions.count, sizeof *starts, compare_starts);
    return starts;
}

CycleTree cycles_enumerate(const LoopGraph *graph, size_t limit, Arena *arena)
{
    const size_t count = graph->junctions.count;
    CircuitSearch search = {graph, arena, .blocked = NEW_ARRAY(arena, uint32_t, count),
                            .waiting = NEW_ARRAY(arena, uint32_t, graph->arcs.count),
                            .removed = NEW_ARRAY(arena, bool, count)};
    const StartRank *starts = order_starts(graph, arena);
    for (size_t i = 0; i < count; i++)
        if (!find_loops_through(&search, starts[i].junction, limit))
            return (CycleTree){0};
    search.tree.is_complete = true;
    return search.tree;
}
