/* A total is an auxiliary that only adds up hidden levels, its stages, between which something passes. The amount on
 * its way in a delay is one. Its tape gives the sum of the stages' next changes, in which the transfers cancel. */
#include "src/analyse/loops/cancelling.h"
#include "src/analyse/loops/network_builder.h"

typedef VEC(uint32_t) Sources;

static bool reads_hidden_level(const NetworkBuilder *builder, const TapeOperation *operation)
{
    if (operation->kind != TAPE_INPUT || operation->lag)
        return false;
    const Variable *variable = builder->network->sources.items[operation->source].variable;
    return variable && link_scope_is_hidden_level(variable);
}

/* Returns none unless the register is a sum of hidden levels, in which each comes once. */
static Sources find_stages(const NetworkBuilder *builder, uint32_t value)
{
    const Tape draft = tape_builder_view(&builder->tape);
    uint32_t *uses = NEW_ARRAY(builder->scratch, uint32_t, draft.count);
    Sources stages = {0};
    uses[value] = 1;
    for (uint32_t i = value + 1; i-- > 0;) {
        const TapeOperation *operation = &draft.operations[i];
        if (uses[i] == 1 && reads_hidden_level(builder, operation)) {
            VEC_PUSH(builder->scratch, stages, operation->source);
        } else if (uses[i] == 1 && operation->kind == TAPE_ARITHMETIC && operation->op == OP_ADD) {
            uses[draft.operands[operation->first]]++;
            uses[draft.operands[operation->first + 1]]++;
        } else if (uses[i]) {
            return (Sources){0};
        }
    }
    return stages;
}

/* The change is the stage's next value less its present one, which the total has read. */
static uint32_t add_stage_change(NetworkBuilder *builder, const NetworkNode *stage, uint32_t source)
{
    const uint32_t first = (uint32_t)builder->tape.operations.count, now = builder->inputs.items[source].registers[0];
    const uint32_t next =
        tape_of_element(builder, (EquationPlace){stage->equation, stage->point, .lag = -1}, stage->element);
    if (builder->reads_future || network_is_too_large(builder))
        return NO_REGISTER;
    return tape_add_difference(&builder->tape, first, next, now, builder->scratch);
}

/* Returns NO_REGISTER if the next change of some stage is not known. */
static uint32_t add_changes(NetworkBuilder *builder, Sources stages)
{
    uint32_t *changes = NEW_ARRAY(builder->scratch, uint32_t, stages.count);
    for (size_t i = 0; i < stages.count; i++) {
        const TapeSource source = builder->network->sources.items[stages.items[i]];
        const size_t element = (size_t)(source.address - builder->context->run->slots) - source.variable->slot;
        const ElementDefinition *definition = network_definition(builder, source.variable, element);
        const NetworkNode stage = {source.variable, element, definition->equation, .point = definition->point};
        changes[i] = stage.equation ? add_stage_change(builder, &stage, stages.items[i]) : NO_REGISTER;
        if (changes[i] == NO_REGISTER)
            return NO_REGISTER;
    }
    return tape_add_sum(&builder->tape, changes, stages.count);
}

/* Returns false if nothing cancels. */
static bool mark_transfers(NetworkBuilder *builder, uint32_t change)
{
    const Tape draft = tape_builder_view(&builder->tape);
    const bool *cancels = tape_find_cancelling(&draft, change, builder->scratch);
    bool has_transfer = false;
    for (uint32_t i = 0; i < draft.count; i++) {
        builder->tape.operations.items[i].cancels = cancels[i];
        has_transfer |= cancels[i];
    }
    return has_transfer;
}

uint32_t tape_of_total(NetworkBuilder *builder, uint32_t node, uint32_t value)
{
    const Sources stages = network_is_too_large(builder) ? (Sources){0} : find_stages(builder, value);
    const uint32_t change = stages.count > 1 ? add_changes(builder, stages) : NO_REGISTER;
    if (change == NO_REGISTER || !mark_transfers(builder, change))
        return value;
    Network *network = builder->network;
    for (size_t i = 0; i < stages.count; i++) {
        const uint32_t stage = network->sources.items[stages.items[i]].node;
        if (stage && !network->nodes.items[stage].total)
            network->nodes.items[stage].total = node;
    }
    return change;
}
