/* Finds the links between the named elements of a network.
 *
 * An edge joins two nodes. A link stands for every path of edges from one named node to another through hidden ones,
 * and takes the score of the strongest. No path meets a node twice, so a loop that lies wholly within a smooth, a delay
 * or a macro gives no link. Nor does a path meet a total twice: what has entered the total is not followed through its
 * stages to the total again, which would give the opposite sign. */
#ifndef IMITAK_ANALYSE_LOOPS_LINKS_H
#define IMITAK_ANALYSE_LOOPS_LINKS_H

#include "src/analyse/loops/network.h"

enum { MAX_LINKS = MILLION, MAX_SCORING_WORK = 50 * MILLION };

typedef struct {
    uint32_t from, to; /* These are nodes of the network. */
    bool is_limit;     /* It only keeps a flow from taking more than its stock has. */
    const char
        *delay; /* A path of it goes through the routine of this name, which is scored roughly. It may be NULL. */
} CausalLink;

typedef struct {
    uint32_t from, to;
    uint32_t registers[2]; /* The tape of `to` reads `from` here, now and one step ago. Either may be NO_REGISTER. */
    const uint32_t *dependents; /* These operations depend on those registers. They are in order. */
    uint32_t dependent_count;
    uint32_t total; /* It leads to a stage of this total, which has an edge from the same node. It may be 0. */
    bool is_limit, is_used;
} NetworkEdge;

/* Multiplies one strength by the score of an edge, and keeps the result in another if it is the greater. */
typedef struct {
    uint32_t from, edge, to;
} PathStep;

typedef struct {
    const Network *network;
    LinkPurpose purpose;
    VEC(CausalLink) links;
    VEC(NetworkEdge) edges; /* They are in the order of `to`. */
    VEC(PathStep) steps;
    VEC(uint32_t) link_strengths; /* Each link has its score in this one of the strengths. Strength 0 is always 1. */
    uint32_t strength_count;
    size_t work; /* The scoring of one step takes about this many operations. */
} LinkSet;

/* Returns false if there would be more than MAX_LINKS, or more than MAX_SCORING_WORK. */
bool links_find(LinkSet *set, const Network *network, LinkPurpose purpose, Arena *arena);

#endif
