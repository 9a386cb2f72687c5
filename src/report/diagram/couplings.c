/* The information links of a scheme: what its clauses read, and the memory and tallies that they feed. */
#include "src/analyse/couplings.h"
#include "src/report/diagram/graph.h"

/* `joined` holds the pairs of nodes that have an arrow already. */
static void join_once(DiagramGraph *graph, Map *joined, DiagramNode *from, DiagramNode *to)
{
    const char *key = arena_printf(graph->arena, "%zu %zu", from->number, to->number);
    if (from == to || map_get(joined, key))
        return;
    map_put(joined, graph->arena, key, to);
    diagram_add_arrow(graph, ARROW_INFORMATION, from, to);
}

void diagram_add_couplings(DiagramGraph *graph)
{
    const Couplings couplings = couplings_find(graph->model, graph->arena);
    Map joined = {0};
    for (size_t i = 0; i < couplings.count; i++) {
        const Coupling *coupling = &couplings.items[i];
        DiagramNode *other = coupling->variable ? graph->variable_nodes[coupling->variable->number]
                                                : diagram_object_node(graph, coupling->other_object);
        if (!other)
            continue;
        DiagramNode *object = diagram_object_node(graph, coupling->object);
        if (coupling->kind == COUPLING_SETS_MEMORY || coupling->kind == COUPLING_FEEDS_TALLY)
            join_once(graph, &joined, object, other);
        else
            join_once(graph, &joined, other, object);
    }
}
