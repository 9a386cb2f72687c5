/* Finds the loops of a graph. They are kept as a tree, in which those that begin alike share their first arcs, so that
 * scoring them all takes a few multiplications for each. */
#ifndef IMITAK_ANALYSE_LOOPS_CYCLES_H
#define IMITAK_ANALYSE_LOOPS_CYCLES_H

#include "src/analyse/loops/parts.h"

/* The entries are in preorder: the arc before this one in its loops is in the nearest earlier entry of a lower depth.
 */
typedef struct {
    uint32_t arc;
    uint32_t depth : 31;
    uint32_t closes : 1; /* A loop ends with this arc. */
} CycleEntry;

typedef struct {
    VEC(CycleEntry) entries;
    size_t loop_count;
    size_t arc_total; /* This is the sum of the lengths of the loops. */
    bool is_complete;
} CycleTree;

/* Returns every loop, unless that takes more than `limit` entries. The tree is then empty and not complete. */
CycleTree cycles_enumerate(const LoopGraph *graph, size_t limit, Arena *arena);

/* Returns loops that are strong at some of the samples, in at most about `limit` entries. */
CycleTree cycles_search(const LoopGraph *graph, const ScoreSamples *samples, size_t limit, Arena *arena);

#endif
