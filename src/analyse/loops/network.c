/* Every named element in the scope gets a node. The hidden ones are added as tapes come to read them. */
#include "src/analyse/loops/network_builder.h"

#include "runtime/base/memory.h"

/* Returns how many adjacent elements an equation defines at each point. It is 1 unless a call fills them. */
static size_t block_size(const Equation *equation)
{
    size_t size = 1;
    for (int i = 0; i < equation->target.variable->shape.rank; i++)
        size *= equation->target.subscripts[i].axis < 0 ? equation->target.subscripts[i].width : 1;
    return size;
}

ElementDefinition *network_definition(NetworkBuilder *builder, const Variable *variable, size_t element)
{
    ElementDefinition **definitions = &builder->definitions[variable->number];
    if (*definitions)
        return *definitions + element;
    *definitions = NEW_ARRAY(builder->arena, ElementDefinition, variable->count);
    for (size_t i = 0; i < variable->equations.count; i++) {
        const Equation *equation = variable->equations.items[i];
        const size_t points = equation->term_count ? domain_count(equation->domain) : 0, block = block_size(equation);
        for (size_t point = 0; point < points; point++) {
            ElementDefinition *first = *definitions + reference_element(&equation->target, equation->domain, point);
            for (size_t k = 0; k < block; k++)
                first[k] = (ElementDefinition){equation, .point = point};
        }
    }
    return *definitions + element;
}

/* Sources */

static uint32_t add_source(NetworkBuilder *builder, TapeSource source)
{
    VEC_PUSH(builder->arena, builder->network->sources, source);
    VEC_PUSH(builder->arena, builder->inputs, (RegisterMemo){0});
    return (uint32_t)builder->inputs.count - 1;
}

static void add_node(NetworkBuilder *builder, uint32_t source, NetworkNode node)
{
    Network *network = builder->network;
    network->sources.items[source].node = (uint32_t)network->nodes.count;
    VEC_PUSH(builder->arena, network->nodes, node);
}

uint32_t network_slot_source(NetworkBuilder *builder, Slot slot)
{
    if (!builder->slot_sources[slot])
        builder->slot_sources[slot] =
            1 + add_source(builder, (TapeSource){.address = builder->context->run->slots + slot});
    return builder->slot_sources[slot] - 1;
}

uint32_t network_element_source(NetworkBuilder *builder, const Variable *variable, size_t element)
{
    const uint32_t source = network_slot_source(builder, variable->slot + (Slot)element);
    builder->network->sources.items[source].variable = variable;
    if (!builder->scope->groups[variable->number] || builder->network->sources.items[source].node)
        return source;
    const ElementDefinition *definition = network_definition(builder, variable, element);
    if (definition->equation)
        add_node(builder, source, (NetworkNode){variable, element, definition->equation, .point = definition->point});
    return source;
}

uint32_t network_call_source(NetworkBuilder *builder, EquationPlace place, const Term *call, size_t element)
{
    const size_t number = call->site_info->site.warning;
    const LoggedCall *logged = builder->log->calls[number];
    if (!builder->call_sources[number])
        builder->call_sources[number] = NEW_ARRAY(builder->arena, uint32_t, logged->count);
    uint32_t *source = &builder->call_sources[number][element];
    if (*source)
        return *source - 1;
    *source = 1 + add_source(builder, (TapeSource){logged->values + element, .call = logged});
    if (logged->routine->delays)
        add_node(builder, *source - 1, (NetworkNode){.equation = place.equation, .point = place.point, .delay = call});
    return *source - 1;
}

uint32_t network_outflow_source(NetworkBuilder *builder, EquationPlace place, const Term *outflow)
{
    const Reference *stage = &outflow->operands[0]->reference, *time = &outflow->operands[1]->reference;
    const Domain domain = place.equation->domain;
    const size_t element = reference_element(stage, domain, place.point);
    uint32_t *source = &network_definition(builder, stage->variable, element)->outflow_source;
    if (*source)
        return *source - 1;
    const double *slots = builder->context->run->slots;
    *source = 1 + add_source(builder, (TapeSource){.address = slots + stage->variable->slot + element,
                                                   .divisor = slots + time->variable->slot +
                                                              reference_element(time, domain, place.point)});
    add_node(builder, *source - 1, (NetworkNode){.equation = place.equation, .point = place.point, .outflow = outflow});
    return *source - 1;
}

static Tape finish_tape(NetworkBuilder *builder, uint32_t result)
{
    const Tape tape = tape_builder_finish(&builder->tape, result, builder->arena, builder->scratch);
    if (tape.count > builder->network->longest_tape)
        builder->network->longest_tape = tape.count;
    return tape;
}

uint32_t network_probe_source(NetworkBuilder *builder, uint32_t call)
{
    const NetworkProbe probe = {finish_tape(builder, call), NEW(builder->arena, double)};
    builder->size += builder->tape.operations.count;
    VEC_PUSH(builder->arena, builder->network->probes, probe);
    return add_source(builder, (TapeSource){.address = probe.value});
}

/* Tapes */

static void begin_tape(NetworkBuilder *builder)
{
    tape_builder_clear(&builder->tape);
    builder->tape_number++;
    builder->reads_future = false;
}

/* Returns the register of a level's change, or NO_REGISTER if its equation does not read its previous value. */
static uint32_t add_change(NetworkBuilder *builder, const NetworkNode *level, uint32_t value, int lag)
{
    const uint32_t source = network_element_source(builder, level->variable, level->element);
    const RegisterMemo own = builder->inputs.items[source];
    if (own.tapes[lag + 1] != builder->tape_number)
        return NO_REGISTER;
    const Tape draft = tape_builder_view(&builder->tape);
    return tape_find_needed(&draft, value, false, builder->scratch)[own.registers[lag + 1]]
               ? tape_add_difference(&builder->tape, 0, value, own.registers[lag + 1], builder->scratch)
               : NO_REGISTER;
}

/* A level whose next change cannot be known yet gives its last one instead. A level that does not read itself is a
 * lag, and is scored as an auxiliary is. */
static uint32_t add_node_value(NetworkBuilder *builder, const NetworkNode *node, uint32_t number)
{
    EquationPlace place = {node->equation, .point = node->point};
    const bool is_level = node->variable && node->variable->kind == VARIABLE_LEVEL;
    if (is_level) {
        begin_tape(builder);
        place.lag = -1;
        const uint32_t next = tape_of_element(builder, place, node->element);
        const uint32_t change = builder->reads_future ? NO_REGISTER : add_change(builder, node, next, place.lag);
        if (change != NO_REGISTER)
            return change;
    }
    begin_tape(builder);
    place.lag = 0;
    if (node->outflow)
        return tape_of_outflow(builder, node);
    if (node->delay)
        return tape_of_term(builder, place, node->delay->operands[0]);
    const uint32_t value = tape_of_element(builder, place, node->element);
    const uint32_t change =
        is_level ? add_change(builder, node, value, place.lag) : tape_of_total(builder, number, value);
    return change != NO_REGISTER ? change : value;
}

static void add_tapes(void *data)
{
    NetworkBuilder *builder = data;
    Network *network = builder->network;
    for (size_t i = 1; i < network->nodes.count && !network_is_too_large(builder); i++) {
        const NetworkNode node = network->nodes.items[i];
        builder->scratch = arena_new();
        builder->group = builder->scope->groups[node.equation->target.variable->number];
        const Tape tape = finish_tape(builder, add_node_value(builder, &node, (uint32_t)i));
        network->nodes.items[i].tape = tape;
        builder->size += builder->tape.operations.count + builder->tape.operands.count;
        tape_builder_clear(&builder->tape);
        arena_free(builder->scratch);
        builder->scratch = NULL;
    }
}

bool network_build(Network *network, const LinkScope *scope, const CallLog *log, TapeContext *context)
{
    Arena *arena = context->arena;
    const System *system = &log->model->system;
    NetworkBuilder builder = {network,
                              scope,
                              log,
                              context,
                              arena,
                              NEW_ARRAY(arena, ElementDefinition *, system->variables.count),
                              NEW_ARRAY(arena, uint32_t, log->model->slot_count),
                              NEW_ARRAY(arena, uint32_t *, system->warning_count + 1),
                              .tape.arena = arena};
    VEC_PUSH(arena, network->nodes, (NetworkNode){0});
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        for (size_t k = 0; scope->groups[i] && link_scope_is_member(variable) && k < variable->count; k++)
            network_element_source(&builder, variable, k);
    }
    if (!memory_guard(add_tapes, &builder)) {
        arena_free(builder.scratch);
        memory_exhausted();
    }
    context->sources = network->sources.items;
    return !network_is_too_large(&builder);
}
