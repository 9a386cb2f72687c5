/* Draws the equations as Forrester's diagram. The flows of a level become pipes through valves, and whatever else a
 * variable reads becomes an information link. A flow that has no level at one end gets a cloud there. */
#include "src/report/diagram/graph.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/flows.h"
#include "src/analyse/inputs.h"
#include "stdlib/builtin.h"
#include "stdlib/queue.h"

#include <string.h>

enum { MAX_DETAILS = 3 };

/* How the valve of one rate is connected so far. */
typedef struct {
    bool has_source, has_sink;
    const Variable *last_joined; /* A pipe was last drawn for this variable, so it needs no link from the rate. */
} FlowEnds;

typedef struct {
    DiagramGraph *graph;
    const System *system;
    const VariableInputs *inputs; /* Both arrays are indexed by Variable.number. */
    FlowEnds *ends;
    const Variable **last_inspectors; /* Each object of a scheme was last joined to this variable. */
} DiagramBuilder;

/* These tables and stateful functions are named under a variable. */
typedef struct {
    const char *names[MAX_DETAILS];
    size_t count;
} NodeDetails;

static const char *shaped_name(Arena *arena, const Variable *variable)
{
    return variable->shape.rank ? arena_printf(arena, "%s%s", variable->name, shape_text(arena, variable->shape))
                                : variable->name;
}

DiagramNode *diagram_add_variable_node(DiagramGraph *graph, const Variable *variable, DiagramNodeKind kind)
{
    const bool is_time = variable == graph->model->system.quantities[QUANTITY_TIME];
    return diagram_add_node(graph, (DiagramNode){kind, is_time ? _("TIME") : shaped_name(graph->arena, variable),
                                                 variable->key, .description = variable->description});
}

static DiagramNodeKind kind_of(const Variable *variable)
{
    static const DiagramNodeKind kinds[] = {
        [VARIABLE_LEVEL] = DIAGRAM_LEVEL,
        [VARIABLE_RATE] = DIAGRAM_RATE,
        [VARIABLE_AUXILIARY] = DIAGRAM_AUXILIARY,
        [VARIABLE_EXTERNAL] = DIAGRAM_MEMORY,
    };
    if (variable->kind == VARIABLE_AUXILIARY && variable->element_routine)
        return queue_is_variable(variable) ? DIAGRAM_QUEUE : DIAGRAM_SERVER;
    return kinds[variable->kind];
}

static void add_variable_nodes(DiagramGraph *graph, const System *system)
{
    graph->variable_nodes = NEW_ARRAY(graph->arena, DiagramNode *, system->variables.count);
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        const bool drawn =
            variable->kind == VARIABLE_EXTERNAL ? variable->initials.count > 0 : variable->kind != VARIABLE_CONSTANT;
        if (drawn && !variable->hidden && !system_is_quantity(system, variable))
            graph->variable_nodes[i] = diagram_add_variable_node(graph, variable, kind_of(variable));
    }
}

static void add_detail(NodeDetails *details, const char *name)
{
    for (size_t i = 0; i < details->count; i++)
        if (strcmp(details->names[i], name) == 0)
            return;
    if (details->count < MAX_DETAILS)
        details->names[details->count++] = name;
}

/* The equations of an array's parts may repeat a flow, which is drawn once. */
static void add_flow(const DiagramBuilder *builder, const Variable *level, Flow flow)
{
    DiagramGraph *graph = builder->graph;
    const size_t rate = flow.rate->variable->number;
    DiagramNode *valve = graph->variable_nodes[rate], *box = graph->variable_nodes[level->number];
    FlowEnds *ends = &builder->ends[rate];
    bool *has_end = flow.outflow ? &ends->has_source : &ends->has_sink;
    if (!valve || (ends->last_joined == level && *has_end))
        return;
    ends->last_joined = level;
    *has_end = true;
    valve->kind = DIAGRAM_RATE;
    diagram_add_arrow(graph, ARROW_FLOW, flow.outflow ? box : valve, flow.outflow ? valve : box);
}

static void add_flows(const DiagramBuilder *builder, const Variable *level)
{
    for (size_t i = 0; i < level->equations.count; i++) {
        const Flows flows = flows_find(level->equations.items[i], builder->graph->arena);
        for (size_t j = 0; j < flows.count; j++)
            add_flow(builder, level, flows.items[j]);
    }
}

/* If the variable is a rate that delays exactly one other, which is drawn, and the ends between the two are free,
 * returns that other. Otherwise it returns NULL. */
static const Variable *delayed_rate(const DiagramBuilder *builder, const Variable *variable)
{
    const VariableInputs *inputs = &builder->inputs[variable->number];
    const Variable *found = NULL;
    if (variable->kind != VARIABLE_RATE || !inputs->material_delay || builder->ends[variable->number].has_source)
        return NULL;
    for (size_t i = 0; i < inputs->variables.count; i++) {
        const Variable *read = inputs->variables.items[i];
        if (read->kind == VARIABLE_RATE && found)
            return NULL;
        found = read->kind == VARIABLE_RATE ? read : found;
    }
    const bool is_drawn = found && builder->graph->variable_nodes[found->number];
    return is_drawn && !builder->ends[found->number].has_sink ? found : NULL;
}

static DiagramNode *add_delay(const DiagramBuilder *builder, const Variable *in, const Variable *out)
{
    DiagramGraph *graph = builder->graph;
    const char *name = builder->inputs[out->number].material_delay->name;
    DiagramNode *delay = diagram_add_node(graph, (DiagramNode){DIAGRAM_DELAY, .name = name});
    diagram_add_arrow(graph, ARROW_FLOW, graph->variable_nodes[in->number], delay);
    diagram_add_arrow(graph, ARROW_FLOW, delay, graph->variable_nodes[out->number]);
    builder->ends[in->number].has_sink = builder->ends[out->number].has_source = true;
    builder->ends[in->number].last_joined = out;
    return delay;
}

/* Returns a constant's value as text if it is given as a plain number, and otherwise NULL. */
static const char *given_value(Arena *arena, const Variable *constant)
{
    const Equation *equation =
        constant->count == 1 && constant->initials.count == 1 ? constant->initials.items[0] : NULL;
    if (!equation || (!equation->numbers && equation->terms[equation->term_count - 1]->kind != TERM_NUMBER))
        return NULL;
    const double value = equation->numbers ? *equation->numbers : equation->terms[equation->term_count - 1]->number;
    return arena_printf(arena, "%s", number_short(value).text);
}

static bool reads(const Term *term, const Variable *variable)
{
    return term->kind == TERM_READ && term->reference.variable == variable;
}

static const TermSite *site_of(const Term *term)
{
    return term->kind == TERM_OP && term->op == OP_CALL ? term->site_info : NULL;
}

/* The terms of an equation are in postorder, so those of a call's first argument come first. An inspector has the
 * variable for an operand too, but only to be computed after it. */
static bool argument_reads(const Equation *equation, const Term *argument, const Variable *read)
{
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        const bool takes_values = term->kind == TERM_OP && !(site_of(term) && site_of(term)->inspected);
        for (size_t j = 0; takes_values && j < term->count; j++)
            if (reads(term->operands[j], read))
                return true;
        if (term == argument)
            break;
    }
    return reads(argument, read);
}

/* Tells whether what leaves one queueing element is what enters another. */
static bool feeds(const Variable *read, const Variable *reader)
{
    for (size_t i = 0; read->element_routine && reader->element_routine && i < reader->equations.count; i++) {
        const Equation *equation = reader->equations.items[i];
        const Term *call = equation->terms[equation->term_count - 1];
        if (site_of(call) && argument_reads(equation, call->operands[0], read))
            return true;
    }
    return false;
}

/* A queueing element reads the clock for its statistics, which is no link that the user wrote. */
static bool is_clock_of_element(const System *system, const Variable *read, const Variable *reader)
{
    if (!reader->element_routine || read != system->quantities[QUANTITY_TIME])
        return false;
    for (size_t i = 0; i < reader->equations.count; i++)
        for (size_t j = 0; j < reader->equations.items[i]->term_count; j++)
            if (reads(reader->equations.items[i]->terms[j], read))
                return false;
    return true;
}

static const char *element_detail(const Variable *variable)
{
    if (!queue_is_variable(variable))
        return _("server (WAIT)");
    return variable->element_routine == builtin_find("LIFO")->routine ? _("queue (LIFO)") : _("queue (FIFO)");
}

static void add_information(const DiagramBuilder *builder, const Variable *reader, const Variable *read,
                            DiagramNode *target, NodeDetails *details)
{
    DiagramGraph *graph = builder->graph;
    DiagramNode *source = graph->variable_nodes[read->number];
    if (!source && system_is_quantity(builder->system, read) && read != builder->system->quantities[QUANTITY_TIME])
        return;
    if (is_clock_of_element(builder->system, read, reader))
        return;
    /* A table is a part of the variable that looks it up. */
    if (!source && read->count > 1 && reader->count == 1) {
        add_detail(details, read->name);
        return;
    }
    if (!source) {
        source = diagram_add_variable_node(graph, read, DIAGRAM_CONSTANT);
        source->detail = read->kind == VARIABLE_CONSTANT ? given_value(graph->arena, read) : NULL;
    }
    diagram_add_arrow(graph, feeds(read, reader) ? ARROW_SIGNAL : ARROW_INFORMATION, source, target);
}

/* Several calls on one object, or on the elements of one array, share an arrow. */
static void add_inspections(const DiagramBuilder *builder, const Variable *reader, DiagramNode *target)
{
    DiagramGraph *graph = builder->graph;
    const VariableInputs *inputs = &builder->inputs[reader->number];
    for (size_t i = 0; i < inputs->objects.count; i++) {
        const int object = scheme_array_of(graph->model->scheme, inputs->objects.items[i]);
        if (builder->last_inspectors[object] != reader)
            diagram_add_arrow(graph, ARROW_INFORMATION, diagram_object_node(graph, object), target);
        builder->last_inspectors[object] = reader;
    }
}

/* Where a delay has a node of its own, that node takes the links and names the function. */
static void add_inputs(const DiagramBuilder *builder, const Variable *variable)
{
    DiagramGraph *graph = builder->graph;
    const VariableInputs *inputs = &builder->inputs[variable->number];
    const Variable *delayed = delayed_rate(builder, variable);
    DiagramNode *node = graph->variable_nodes[variable->number];
    DiagramNode *target = delayed ? add_delay(builder, delayed, variable) : node;
    NodeDetails details = {0};
    for (size_t i = 0; !delayed && i < inputs->stateful_calls.count; i++)
        add_detail(&details, inputs->stateful_calls.items[i]);
    for (size_t i = 0; i < inputs->variables.count; i++)
        if (builder->ends[inputs->variables.items[i]->number].last_joined != variable)
            add_information(builder, variable, inputs->variables.items[i], target, &details);
    add_inspections(builder, variable, target);
    for (size_t i = 0; i < details.count; i++)
        node->detail = i ? arena_printf(graph->arena, "%s, %s", node->detail, details.names[i]) : details.names[i];
    if (variable->element_routine)
        node->detail = arena_printf(graph->arena, "%s\n%s", element_detail(variable), node->detail ? node->detail : "");
}

static void add_clouds(const DiagramBuilder *builder, const Variable *rate)
{
    DiagramGraph *graph = builder->graph;
    DiagramNode *valve = graph->variable_nodes[rate->number];
    const FlowEnds *ends = &builder->ends[rate->number];
    if (!ends->has_source)
        diagram_add_arrow(graph, ARROW_FLOW, diagram_add_node(graph, (DiagramNode){.kind = DIAGRAM_CLOUD}), valve);
    if (!ends->has_sink)
        diagram_add_arrow(graph, ARROW_FLOW, valve, diagram_add_node(graph, (DiagramNode){.kind = DIAGRAM_CLOUD}));
}

void diagram_add_equations(DiagramGraph *graph)
{
    const System *system = &graph->model->system;
    Variable *const *variables = system->variables.items;
    const size_t objects = graph->model->scheme ? graph->model->scheme->objects.count : 0;
    const DiagramBuilder builder = {graph, system, inputs_find(system, graph->arena),
                                    NEW_ARRAY(graph->arena, FlowEnds, system->variables.count),
                                    NEW_ARRAY(graph->arena, const Variable *, objects)};
    add_variable_nodes(graph, system);
    /* Levels go first, since a delay takes only the ends of flows that they leave free. */
    for (size_t i = 0; i < system->variables.count; i++) {
        if (!graph->variable_nodes[i] || variables[i]->kind != VARIABLE_LEVEL)
            continue;
        add_flows(&builder, variables[i]);
        add_inputs(&builder, variables[i]);
    }
    for (size_t i = 0; i < system->variables.count; i++)
        if (graph->variable_nodes[i] && variables[i]->kind != VARIABLE_LEVEL)
            add_inputs(&builder, variables[i]);
    for (size_t i = 0; i < system->variables.count; i++)
        if (graph->variable_nodes[i] && graph->variable_nodes[i]->kind == DIAGRAM_RATE)
            add_clouds(&builder, variables[i]);
}
