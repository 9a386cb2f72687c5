/* Cuts the links into strongly connected parts, and makes each a small graph in which to seek loops. A link that never
 * carries a change is left out of the graph, and a row of links with no branch is contracted into one arc. */
#ifndef IMITAK_ANALYSE_LOOPS_PARTS_H
#define IMITAK_ANALYSE_LOOPS_PARTS_H

#include "src/analyse/loops/recorder.h"
#include "src/analyse/loops/scaled.h"

typedef VEC(uint32_t) IndexList;

typedef struct {
    uint32_t from, to; /* These are junctions. */
    IndexList links;
} LoopArc;

typedef struct {
    IndexList in, out; /* These are arcs. */
} Junction;

/* Two junctions may have several arcs between them, and an arc may end where it starts. */
typedef struct {
    VEC(Junction) junctions;
    VEC(LoopArc) arcs;
    size_t link_count;
    size_t member_count; /* Its loops go through this many elements. */
} LoopGraph;

typedef struct {
    VEC(LoopGraph) graphs; /* Each part that has an active loop has one. */
    size_t idle_count;     /* This many parts have none. */
} LoopGraphs;

LoopGraphs parts_find(const LinkRecorder *recorder, Arena *arena);

/* `scores` has one for each link of the model. */
static inline Scaled arc_score(const LoopArc *arc, const double *scores)
{
    Scaled product = {1, 0};
    for (size_t i = 0; i < arc->links.count; i++)
        product = scaled_product(product, (Scaled){scores[arc->links.items[i]], 0});
    return product;
}

#endif
