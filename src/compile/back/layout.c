#include "src/compile/back/layout.h"

#include "src/compile/back/emit.h"

#include <string.h>

static void watch_target(Part part, void *data)
{
    Model *model = data;
    Variable *variable = part.equation->target.variable;
    if (variable->slot || (variable->hidden && !variable->local))
        return;
    variable->slot = model_add_slots(model, variable->count);
    VEC_PUSH(model->arena, model->watched, variable);
}

void lay_out_variables(Model *model, const Tasks *step)
{
    model_add_slots(model, 1); /* so that 0 can mean no slot */
    model->watched_slot = (Slot)model->slot_count;
    for (size_t i = 0; i < step->count; i++)
        task_each_part(&step->items[i], watch_target, model);
    model->watched_count = model->slot_count - model->watched_slot;

    for (size_t i = 0; i < model->system.variables.count; i++) {
        Variable *variable = model->system.variables.items[i];
        if (!variable->slot)
            variable->slot = model_add_slots(model, variable->count);
    }
}

typedef struct {
    Model *model;
    Slot *shadows;
    bool *written; /* so far in the step */
} Shadows;

static void add_shadow(const Shadows *shadows, const Variable *variable)
{
    if (!shadows->shadows[variable->number])
        shadows->shadows[variable->number] = model_add_slots(shadows->model, variable->count);
}

static bool reads_own_element(const Equation *equation, const Term *term)
{
    const Reference *read = &term->reference, *target = &equation->target;
    const size_t rank = (size_t)read->variable->shape.rank;
    return term->kind == TERM_READ && read->variable == target->variable &&
           (!rank || !memcmp(read->subscripts, target->subscripts, rank * sizeof(Subscript)));
}

static void shadow_reads(Part part, void *data)
{
    const Shadows *shadows = data;
    for (size_t i = 0; i < part.equation->term_count; i++) {
        const Term *term = part.equation->terms[i];
        const Reference *read = term_reference(term);
        if (read && read->when != WHEN_NOW && shadows->written[read->variable->number] &&
            !reads_own_element(part.equation, term))
            add_shadow(shadows, read->variable);
    }
}

static void mark_written(Part part, void *data)
{
    const Shadows *shadows = data;
    shadows->written[part.equation->target.variable->number] = true;
}

static void shadow_demand(const Shadows *shadows, const Demand *demand)
{
    for (size_t i = 0; i < demand->equations.count; i++)
        for (size_t j = 0; j < demand->equations.items[i]->term_count; j++) {
            const Reference *read = term_reference(demand->equations.items[i]->terms[j]);
            if (read && read->when != WHEN_NOW)
                add_shadow(shadows, read->variable);
        }
}

const Slot *lay_out_shadows(Model *model, const Tasks *step, const Demands *demands, Arena *scratch)
{
    const size_t count = model->system.variables.count;
    Shadows shadows = {model, NEW_ARRAY(model->arena, Slot, count), NEW_ARRAY(scratch, bool, count)};
    for (size_t i = 0; i < step->count; i++) {
        task_each_part(&step->items[i], mark_written, &shadows);
        task_each_part(&step->items[i], shadow_reads, &shadows);
    }
    for (size_t i = 0; i < demands->count; i++)
        shadow_demand(&shadows, demands->items[i]);
    return shadows.shadows;
}
