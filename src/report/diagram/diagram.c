/* The graph is built for the whole model. A neighbourhood is then chosen by a breadth-first search along its arrows. */
#include "src/report/diagram/diagram.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/text.h"
#include "src/report/capture.h"
#include "src/report/diagram/graph.h"
#include "src/report/diagram/graphviz.h"

#include <string.h>

/* Graphviz may take longer where the diagram was asked for than where it is optional. */
enum { REQUIRED_TIMEOUT_SECONDS = 120, OPTIONAL_TIMEOUT_SECONDS = 15 };

typedef VEC(DiagramNode *) DiagramNodes;

static DiagramNodes *list_neighbours(const DiagramGraph *graph)
{
    DiagramNodes *neighbours = NEW_ARRAY(graph->arena, DiagramNodes, graph->nodes.count);
    for (size_t i = 0; i < graph->arrows.count; i++) {
        const Arrow *arrow = &graph->arrows.items[i];
        VEC_PUSH(graph->arena, neighbours[arrow->from->number], arrow->to);
        VEC_PUSH(graph->arena, neighbours[arrow->to->number], arrow->from);
    }
    return neighbours;
}

/* Omits every node but those of that name, and returns those. If there are none, it reports an error. */
static DiagramNodes find_centre(const DiagramGraph *graph, const char *name, Diagnostics *diagnostics)
{
    DiagramNodes centre = {0};
    Nearest nearest = {.key = name_key_of_spelling(graph->arena, name, strlen(name))};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        DiagramNode *node = graph->nodes.items[i];
        node->central = node->key && strcmp(node->key, nearest.key) == 0;
        node->omitted = !node->central;
        if (node->central)
            VEC_PUSH(graph->arena, centre, node);
        else if (node->key)
            nearest_offer(&nearest, node->key, node->name);
    }
    if (centre.count > 0)
        return centre;
    if (map_get(&graph->model->variables, nearest.key)) {
        diagnose_error(diagnostics, NO_SPAN, _("%s has no symbol of its own in the diagram"), name);
        diagnose_hint(diagnostics, _("name a level, a rate or an auxiliary that uses it"));
        return centre;
    }
    diagnose_error(diagnostics, NO_SPAN, _("the model has no variable or aggregate named %s"), name);
    if (nearest.best)
        diagnose_hint(diagnostics, _("did you mean %s?"), nearest.best);
    return centre;
}

/* A valve at the boundary keeps its cloud. Any other node there is marked if it has further neighbours. */
static void mark_boundary(DiagramNode *node, const DiagramNodes *neighbours)
{
    for (size_t i = 0; i < neighbours->count; i++) {
        DiagramNode *other = neighbours->items[i];
        other->omitted &= other->kind != DIAGRAM_CLOUD;
        node->has_omitted_neighbour |= other->omitted;
    }
}

static bool keep_neighbourhood(const DiagramGraph *graph, const DiagramOptions *options, Diagnostics *diagnostics)
{
    DiagramNodes kept = find_centre(graph, options->around, diagnostics);
    const DiagramNodes *neighbours = list_neighbours(graph);
    size_t next = 0;
    for (size_t distance = 0; distance < options->depth && next < kept.count; distance++)
        for (const size_t end = kept.count; next < end; next++) {
            const DiagramNodes *around = &neighbours[kept.items[next]->number];
            for (size_t i = 0; i < around->count; i++) {
                if (around->items[i]->omitted)
                    VEC_PUSH(graph->arena, kept, around->items[i]);
                around->items[i]->omitted = false;
            }
        }
    for (; next < kept.count; next++)
        mark_boundary(kept.items[next], &neighbours[kept.items[next]->number]);
    return kept.count > 0;
}

static bool is_drawable(const DiagramGraph *graph, bool laid_out, const char *size_hint, Diagnostics *diagnostics)
{
    size_t nodes = 0, arrows = 0;
    for (size_t i = 0; i < graph->nodes.count; i++)
        nodes += !graph->nodes.items[i]->omitted;
    for (size_t i = 0; i < graph->arrows.count; i++)
        arrows += !graph->arrows.items[i].from->omitted && !graph->arrows.items[i].to->omitted;
    if (nodes == 0) {
        diagnose_error(diagnostics, NO_SPAN, _("the model has no variables or aggregates to draw"));
        return false;
    }
    if (!laid_out || (nodes <= MAX_DIAGRAM_NODES && arrows <= MAX_DIAGRAM_ARROWS))
        return true;
    diagnose_error(diagnostics, NO_SPAN,
                   _("the diagram is too large to lay out (symbols: %zu, at most %d; arrows: %zu, at most %d)"), nodes,
                   MAX_DIAGRAM_NODES, arrows, MAX_DIAGRAM_ARROWS);
    if (size_hint)
        diagnose_hint(diagnostics, "%s", size_hint);
    return false;
}

static void add_structure(DiagramGraph *graph)
{
    if (graph->model->scheme)
        diagram_add_objects(graph);
    diagram_add_equations(graph);
    if (graph->model->scheme)
        diagram_add_couplings(graph);
}

static const char *write_dot(const Model *model, const DiagramOptions *options, bool laid_out, Arena *arena,
                             Diagnostics *diagnostics)
{
    DiagramGraph graph = {.arena = arena_new(), .model = model};
    if (options->causal)
        diagram_add_causes(&graph, options->causal);
    else
        add_structure(&graph);
    const char *dot = NULL;
    if ((!options->around || keep_neighbourhood(&graph, options, diagnostics)) &&
        is_drawable(&graph, laid_out, options->size_hint, diagnostics)) {
        Capture capture;
        diagram_put_dot(&graph, options->untitled ? NULL : model->title, capture_open(&capture));
        dot = capture_close(&capture, arena);
    }
    arena_free(graph.arena);
    return dot;
}

const char *diagram_dot(const Model *model, const DiagramOptions *options, Arena *arena, Diagnostics *diagnostics)
{
    return write_dot(model, options, false, arena, diagnostics);
}

const char *diagram_svg(const Model *model, const DiagramOptions *options, Arena *arena, Diagnostics *diagnostics)
{
    Diagnostics *messages = diagnostics ? diagnostics : diagnostics_new();
    const char *dot = write_dot(model, options, true, arena, messages);
    const GraphvizLimit limit = {diagnostics ? REQUIRED_TIMEOUT_SECONDS : OPTIONAL_TIMEOUT_SECONDS, options->size_hint};
    const char *svg = dot ? graphviz_svg(dot, limit, arena, messages) : NULL;
    if (!diagnostics)
        diagnostics_free(messages);
    return svg;
}
