#include "src/compile/range/changes.h"

#include "runtime/model/term.h"

static Reference element_reference(Arena *arena, Variable *variable, size_t element)
{
    const Shape shape = variable->shape;
    Subscript *subscripts = NEW_ARRAY(arena, Subscript, (size_t)shape.rank);
    for (int i = shape.rank - 1; i >= 0; element /= shape.extents[i--])
        subscripts[i] = (Subscript){-1, (uint32_t)(element % shape.extents[i]), 1};
    return (Reference){variable, WHEN_NOW, subscripts};
}

void changes_add(ElementChanges *changes, const Frame *frame, const Reference *target, Variable *values, bool may_add)
{
    System *system = frame->system;
    const Domain domain = frame_domain(frame);
    for (size_t point = 0; point < values->count; point++) {
        Term *value = term_read(system, element_reference(system->arena, values, point), SCALAR);
        VEC_PUSH(system->arena, *changes, (ElementChange){reference_element(target, domain, point), value, may_add});
    }
}

Term *changes_apply(const ElementChanges *changes, const Frame *frame, const Reference *target, Term *value)
{
    if (!changes->count)
        return value;
    System *system = frame->system;
    const Equation covered = {.target = *target, .domain = frame_domain(frame)};
    Term *element = term_element(system, *target);
    for (const ElementChange *change = changes->items; change < VEC_END(*changes); change++) {
        if (!equation_covers(&covered, change->element))
            continue;
        Term *is_changed = term_binary(system, OP_EQUAL, element, term_number(system, (double)change->element));
        value = is_changed->kind == TERM_NUMBER ? change->value : term_select(system, is_changed, change->value, value);
    }
    return value;
}

void changes_define_rest(const ElementChanges *changes, const Frame *frame, Variable *variable)
{
    for (size_t i = changes->count; i-- > 0;) {
        const ElementChange *change = &changes->items[i];
        if (change->may_add && !equations_find(&variable->initials, change->element))
            frame_add_initial(frame, element_reference(frame->system->arena, variable, change->element), change->value);
    }
}
