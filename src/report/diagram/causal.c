/* Draws the equations as a causal loop diagram: a name for each variable that changes, and an arrow for each link. */
#include "src/report/diagram/graph.h"

#include "runtime/base/i18n.h"
#include "src/report/loops/wording.h"

/* Tells whether the loop goes from some element of one variable straight to one of the other. */
static bool is_on_loop(const FeedbackLoop *loop, const SignedLink *link)
{
    for (size_t i = 0; i < loop->members.count; i++)
        if (loop->members.items[i].variable == link->from &&
            loop->members.items[(i + 1) % loop->members.count].variable == link->to)
            return true;
    return false;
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
    for (const SignedLink *link = causal->links.items; link < VEC_END(causal->links); link++) {
        DiagramNode *from = nodes[link->from->number], *to = nodes[link->to->number];
        VEC_PUSH(graph->arena, graph->arrows,
                 (Arrow){ARROW_CAUSE, from, to, .positive = link->positive, .negative = link->negative,
                         .marked = loop && from->marked && to->marked && is_on_loop(loop, link)});
    }
}
