/* The A-scheme and the processes. The environment is drawn twice, as the source of signals and as their sink, so that
 * they run from left to right. */
#include "src/report/diagram/graph.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/layout.h"

#include <string.h>

enum { MAX_SHOWN_STATIONS = 3 };

static const char *type_name(const Scheme *scheme, int type)
{
    return type > 0 ? scheme->types.items[type - 1] : NULL;
}

/* Adds a line to a text that may be NULL. */
static void add_line(Arena *arena, const char **text, const char *line)
{
    *text = *text ? arena_printf(arena, "%s\n%s", *text, line) : line;
}

static const char *timing_text(Arena *arena, const char *type, const Formula *formula)
{
    const char *time = formula && formula->span.source ? span_text(arena, formula->span) : NULL;
    return type && time ? arena_printf(arena, "%s: %s", type, time) : type ? type : time;
}

/* Describes the object's number of channels or units, and how long its operations take. It may return NULL. */
static const char *object_detail(const DiagramGraph *graph, const Object *object)
{
    const Scheme *scheme = graph->model->scheme;
    const char *detail = NULL;
    if (object->size && object->size->span.source)
        detail = arena_printf(graph->arena, "× %s", span_text(graph->arena, object->size->span));
    for (int i = 0; object_is_node(object) && i < object->stations.count && i <= MAX_SHOWN_STATIONS; i++) {
        const Station *station = &scheme->stations.items[object->stations.first + i];
        const char *type = object->kind == OBJECT_AGGREGATE ? type_name(scheme, station->type) : NULL;
        const char *line = i == MAX_SHOWN_STATIONS ? "…" : timing_text(graph->arena, type, station->delay);
        if (line)
            add_line(graph->arena, &detail, line);
        const Exit *exit = &station->exit;
        if (exit->choice && !exit->possible.certain && exit->span.source && i < MAX_SHOWN_STATIONS)
            add_line(graph->arena, &detail, arena_printf(graph->arena, "→ %s", span_text(graph->arena, exit->span)));
        if (station->alternative && i < MAX_SHOWN_STATIONS)
            add_line(graph->arena, &detail,
                     arena_printf(graph->arena, _("if lost: %s"), span_text(graph->arena, station->alternative->span)));
    }
    return detail;
}

static DiagramNode *add_object(DiagramGraph *graph, const Object *object)
{
    static const DiagramNodeKind kinds[] = {
        [OBJECT_ENVIRONMENT] = DIAGRAM_ENVIRONMENT, [OBJECT_AGGREGATE] = DIAGRAM_AGGREGATE,
        [OBJECT_PROCESS] = DIAGRAM_PROCESS,         [OBJECT_ACTIVITY] = DIAGRAM_ACTIVITY,
        [OBJECT_RESOURCE] = DIAGRAM_RESOURCE,       [OBJECT_TALLY] = DIAGRAM_TALLY,
    };
    DiagramNode node = {kinds[object->kind], object->name, object->key, .description = object->description,
                        .detail = object_detail(graph, object)};
    if (object->array.count) {
        node.name = arena_printf(graph->arena, "%.*s(1:%d)", (int)strcspn(object->name, "("), object->name,
                                 object->array.count);
        node.key = arena_text(graph->arena, object->key, strcspn(object->key, "("));
    }
    return diagram_add_node(graph, node);
}

DiagramNode *diagram_object_node(DiagramGraph *graph, int object)
{
    object = scheme_array_of(graph->model->scheme, object);
    if (!graph->object_nodes[object])
        graph->object_nodes[object] = add_object(graph, &graph->model->scheme->objects.items[object]);
    return graph->object_nodes[object];
}

static void join_links(DiagramGraph *graph, const Scheme *scheme)
{
    DiagramNode *sink = NULL;
    const char **labels = diagram_link_labels(scheme, graph->arena);
    for (size_t i = 0; i < scheme->links.count; i++) {
        const Link *link = &scheme->links.items[i];
        if (link->to.aggregate == 0 && !sink)
            sink = add_object(graph, scheme->objects.items);
        DiagramNode *from = diagram_object_node(graph, link->from.aggregate);
        DiagramNode *to = link->to.aggregate ? diagram_object_node(graph, link->to.aggregate) : sink;
        VEC_PUSH(
            graph->arena, graph->arrows,
            (Arrow){ARROW_SIGNAL, from, to, .output = link->from.number, .input = link->to.number, .label = labels[i]});
        if (from->outputs.count == 0 || from->outputs.items[from->outputs.count - 1] != link->from.number)
            VEC_PUSH(graph->arena, from->outputs, link->from.number);
    }
    for (int i = 0; i < scheme->aggregate_count; i++) {
        const Object *object = &scheme->objects.items[i];
        DiagramNode *node = i ? diagram_object_node(graph, i) : sink;
        for (int contact = 1; node && contact <= object->input_count; contact++)
            if (object->inputs[contact - 1] >= 0)
                VEC_PUSH(graph->arena, node->inputs, contact);
    }
}

static void join_process(DiagramGraph *graph, const Scheme *scheme, int process)
{
    const IndexRange activities = scheme->objects.items[process].activities;
    DiagramNode *exit = NULL;
    if (activities.count > 0)
        diagram_add_arrow(graph, ARROW_SIGNAL, diagram_object_node(graph, process),
                          diagram_object_node(graph, activities.first));
    for (int i = activities.first; i < activities.first + activities.count; i++) {
        const IntList *next = &scheme->objects.items[i].next;
        for (size_t j = 0; j < next->count; j++) {
            if (next->items[j] == 0 && !exit)
                exit = diagram_add_node(graph, (DiagramNode){.kind = DIAGRAM_EXIT});
            diagram_add_arrow(graph, ARROW_SIGNAL, diagram_object_node(graph, i),
                              next->items[j] ? diagram_object_node(graph, next->items[j]) : exit);
        }
    }
}

/* `last_user` gives, for each resource, the node that it was last joined to. */
static void join_resources(DiagramGraph *graph, int node, const Needs *uses, int *last_user)
{
    for (const Need *need = uses->items; need < VEC_END(*uses); need++) {
        const int resource = scheme_array_of(graph->model->scheme, need->id);
        if (last_user[resource] != node)
            diagram_add_arrow(graph, ARROW_USE, diagram_object_node(graph, resource), diagram_object_node(graph, node));
        last_user[resource] = node;
    }
}

static void join_users(DiagramGraph *graph, const Scheme *scheme)
{
    int *last_user = NEW_ARRAY(graph->arena, int, scheme->objects.count);
    for (int i = 1; i < (int)scheme->objects.count; i++) {
        const Object *node = &scheme->objects.items[i];
        for (int k = 0; k < node->stations.count; k++)
            join_resources(graph, i, &scheme->stations.items[node->stations.first + k].uses, last_user);
        for (int k = 0; k < node->failures.count; k++)
            join_resources(graph, i, &scheme->failures.items[node->failures.first + k].uses, last_user);
    }
}

static const char *arrivals_text(Arena *arena, const Scheme *scheme, const SignalSource *source)
{
    const char *type = source->object ? NULL : type_name(scheme, source->type);
    if (!source->rate)
        return timing_text(arena, type, source->interval);
    return arena_printf(arena, "%s%sλ = %s", type ? type : "", type ? ": " : "", span_text(arena, source->rate->span));
}

void diagram_add_objects(DiagramGraph *graph)
{
    const Scheme *scheme = graph->model->scheme;
    graph->object_nodes = NEW_ARRAY(graph->arena, DiagramNode *, scheme->objects.count);
    join_links(graph, scheme);
    for (int i = 1; i < (int)scheme->objects.count; i++) {
        diagram_object_node(graph, i);
        if (scheme->objects.items[i].kind == OBJECT_PROCESS)
            join_process(graph, scheme, i);
    }
    join_users(graph, scheme);
    for (size_t i = 0, shown = 0; i < scheme->sources.count; i++) {
        const SignalSource *source = &scheme->sources.items[i];
        const char *line = arrivals_text(graph->arena, scheme, source);
        shown += source->object == 0;
        if (line && (source->object || shown <= MAX_SHOWN_STATIONS + 1))
            add_line(graph->arena, &diagram_object_node(graph, source->object)->detail,
                     source->object || shown <= MAX_SHOWN_STATIONS ? line : "…");
    }
}
