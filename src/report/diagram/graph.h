/* The nodes and arrows of a diagram, before Graphviz lays them out. */
#ifndef IMITAK_REPORT_DIAGRAM_GRAPH_H
#define IMITAK_REPORT_DIAGRAM_GRAPH_H

#include "src/report/diagram/diagram.h"

#include <stdio.h>

typedef enum {
    DIAGRAM_LEVEL,
    DIAGRAM_DELAY, /* This stands for the hidden levels of a material delay. */
    DIAGRAM_RATE,
    DIAGRAM_AUXILIARY,
    DIAGRAM_QUEUE,    /* The whole equation of an auxiliary is FIFO or LIFO. */
    DIAGRAM_SERVER,   /* It is WAIT. */
    DIAGRAM_CONSTANT, /* A constant has a node for each reader, which saves many crossings. */
    DIAGRAM_CLOUD,
    DIAGRAM_MEMORY,
    DIAGRAM_ENVIRONMENT,
    DIAGRAM_AGGREGATE,
    DIAGRAM_PROCESS,
    DIAGRAM_ACTIVITY,
    DIAGRAM_RESOURCE,
    DIAGRAM_TALLY,
    DIAGRAM_EXIT,
    DIAGRAM_CAUSAL_LEVEL,
    DIAGRAM_CAUSAL_NAME, /* A causal diagram draws rates and auxiliaries alike. */
} DiagramNodeKind;

typedef VEC(int) Contacts;

typedef struct {
    DiagramNodeKind kind;
    const char *name, *key; /* Any of the node's texts may be NULL. */
    const char *description;
    /* This is a short addition, such as a value or the functions that a variable uses. */
    const char *detail;
    Contacts inputs, outputs; /* These list the numbers of the contacts that are in use, in order. */
    size_t number;            /* This is the node's index in DiagramGraph.nodes. */
    bool marked;              /* It is a member of the loop that a causal diagram marks. */

    /* These are set only when a neighbourhood is drawn. */
    bool omitted;
    bool central; /* It is the subject of the neighbourhood. */
    bool has_omitted_neighbour;
} DiagramNode;

typedef enum { ARROW_FLOW, ARROW_INFORMATION, ARROW_SIGNAL, ARROW_USE, ARROW_CAUSE } ArrowKind;

typedef struct {
    ArrowKind kind;
    DiagramNode *from, *to;
    int output, input;       /* A signal's arrow may leave and enter by these contacts. They are 0 otherwise. */
    bool positive, negative; /* A cause has these signs, as in SignedLink. */
    bool marked;
    const char *label; /* It may be NULL. */
} Arrow;

typedef struct {
    Arena *arena;
    const Model *model;
    VEC(DiagramNode *) nodes;
    VEC(Arrow) arrows;
    /* This is indexed by Variable.number, and holds NULL for a variable with no single node. */
    DiagramNode **variable_nodes;
    DiagramNode **object_nodes; /* This is indexed by the number of a scheme's object. */
    bool is_causal;
    const char *caption; /* This stands under the title, and may be NULL. */
} DiagramGraph;

static inline DiagramNode *diagram_add_node(DiagramGraph *graph, DiagramNode node)
{
    node.number = graph->nodes.count;
    DiagramNode *copy = arena_copy(graph->arena, &node, 1, sizeof node);
    VEC_PUSH(graph->arena, graph->nodes, copy);
    return copy;
}

static inline void diagram_add_arrow(DiagramGraph *graph, ArrowKind kind, DiagramNode *from, DiagramNode *to)
{
    VEC_PUSH(graph->arena, graph->arrows, (Arrow){.kind = kind, .from = from, .to = to});
}

DiagramNode *diagram_add_variable_node(DiagramGraph *graph, const Variable *variable, DiagramNodeKind kind);

/* Returns the node of a scheme's object, and adds one if it has none yet. The elements of an array share one. */
DiagramNode *diagram_object_node(DiagramGraph *graph, int object);

/* Returns a text for each of the scheme's links, which names the types that take it. A text may be NULL, as all are if
 * the scheme has one type. */
const char **diagram_link_labels(const Scheme *scheme, Arena *arena);

/* Call these in this order, since equations may inspect objects, and objects read variables. The first and the last
 * need a scheme. */
void diagram_add_objects(DiagramGraph *graph);
void diagram_add_equations(DiagramGraph *graph);
void diagram_add_couplings(DiagramGraph *graph);

/* Call this in place of all three. */
void diagram_add_causes(DiagramGraph *graph, const CausalDiagram *causal);

/* Graphviz has no shapes for a valve or a cloud, so they are written as characters. Each has a nearly white background
 * of its own, by which graphviz.c finds its place in the SVG. */
#define VALVE_BACKGROUND "#fffffe"
#define CLOUD_BACKGROUND "#fffeff"
#define VALVE_GLYPH "⋈"
#define CLOUD_GLYPH "☁"

/* Writes the graph in Graphviz's DOT language. The title may be NULL. */
void diagram_put_dot(const DiagramGraph *graph, const char *title, FILE *stream);

#endif
