/* Draws the equations as a causal loop diagram: a name for each variable that changes, and an arrow for each link. */
#include "src/report/diagram/graph.h"

#include "runtime/base/i18n.h"
#include "src/report/loops/wording.h"

#include <stdlib.h>

static uint64_t link_key(const Variable *from, const Variable *to)
{
    return (uint64_t)from->number << 32 | to->number;
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Returns the keys of the loop's links, in order of size. It has as many links as members. */
static const uint64_t *sorted_links(const FeedbackLoop *loop, Arena *arena)
{
    const size_t count = loop->members.count;
    uint64_t *keys = NEW_ARRAY(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = link_key(loop->members.items[i].variable, loop->members.items[(i + 1) % count].variable);
    qsort(keys, count, sizeof *keys, compare_keys);
    return keys;
}

static void add_names(DiagramGraph *graph)
{
    const System *system = &graph->model->system;
    graph->variable_nodes = NEW_ARRAY(graph->arena, DiagramNode *, system->variables.count);
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        if (variable->equations.count && link_scope_is_member(variable))
            graph->variable_nodes[i] = diagram_add_variable_node(
                graph, variable, variable->kind == VARIABLE_LEVEL ? DIAGRAM_CAUSAL_LEVEL : DIAGRAM_CAUSAL_NAME);
    }
}

static const char *loop_caption(const FeedbackLoop *loop, Arena *arena)
{
    const NumberText share = loop_wording_share(loop->mean);
    if (!isnan(loop->reversal_time))
        return arena_printf(arena, _("%s: a loop that changes its polarity, with a mean share of %s%%"), loop->name,
                            share.text);
    return arena_printf(arena,
                        loop->reinforces ? _("%s: a reinforcing loop, with a mean share of %s%%")
                                         : _("%s: a balancing loop, with a mean share of %s%%"),
                        loop->name, share.text);
}

void diagram_add_causes(DiagramGraph *graph, const CausalDiagram *causal)
{
    add_names(graph);
    DiagramNode *const *nodes = graph->variable_nodes;
    const FeedbackLoop *loop = causal->loop;
    graph->is_causal = true;
    graph->caption = loop ? loop_caption(loop, graph->arena) : NULL;
    for (size_t i = 0; loop && i < loop->members.count; i++)
        nodes[loop->members.items[i].variable->number]->marked = true;
    const uint64_t *marked = loop ? sorted_links(loop, graph->arena) : NULL;
    for (const SignedLink *link = causal->links.items; link < VEC_END(causal->links); link++) {
        DiagramNode *from = nodes[link->from->number], *to = nodes[link->to->number];
        const uint64_t key = link_key(link->from, link->to);
        VEC_PUSH(graph->arena, graph->arrows,
                 (Arrow){ARROW_CAUSE, from, to, .positive = link->positive, .negative = link->negative,
                         .marked = loop && bsearch(&key, marked, loop->members.count, sizeof key, compare_keys)});
    }
}
