#include "runtime/frame.h"

Domain frame_domain(const Frame *frame)
{
    const Domain indices = frame->indices;
    if (!frame->shape.rank)
        return indices;
    const int count = indices.count + frame->shape.rank;
    uint32_t *extents = NEW_ARRAY(frame->system->arena, uint32_t, (size_t)count);
    int64_t *origins = NEW_ARRAY(frame->system->arena, int64_t, (size_t)count);
    for (int i = 0; i < count; i++) {
        extents[i] = i < indices.count ? indices.extents[i] : frame->shape.extents[i - indices.count];
        origins[i] = i < indices.count ? indices.origins[i] : 1;
    }
    return (Domain){count, extents, origins};
}

Variable *frame_add_variable(const Frame *frame, VariableKind kind, const char *name, Span span)
{
    const Domain domain = frame_domain(frame);
    Variable *variable = system_add_variable(frame->system, kind, name, span);
    variable_set_shape(variable, (Shape){domain.count, domain.extents});
    return variable;
}

Reference frame_reference(const Frame *frame, Variable *variable, When when)
{
    const int rank = variable->shape.rank;
    Subscript *subscripts = rank ? NEW_ARRAY(frame->system->arena, Subscript, (size_t)rank) : NULL;
    for (int i = 0; i < rank; i++)
        subscripts[i] = (Subscript){.axis = i, .width = 1};
    return (Reference){variable, when, subscripts};
}

static Equation *new_equation(const Frame *frame, Reference target, Term *value)
{
    const Equation equation = {.target = target,
                               .domain = frame_domain(frame),
                               .span = frame->span,
                               .owner = frame->owner,
                               .after_start = frame->in_level};
    return system_new_equation(frame->system, equation, value);
}

void frame_add_initial(const Frame *frame, Reference target, Term *value)
{
    Equation *equation = new_equation(frame, target, value);
    VEC_PUSH(frame->system->arena, target.variable->initials, equation);
}

void frame_add_equation(const Frame *frame, Reference target, Term *value)
{
    System *system = frame->system;
    const VariableKind kind = target.variable->kind;
    if (frame->initial || kind == VARIABLE_DERIVED) {
        if (kind != VARIABLE_LEVEL)
            frame_add_initial(frame, target, value);
        return;
    }
    Equation *equation = new_equation(frame, target, value);
    if (frame->clause) {
        VEC_PUSH(system->arena, *frame->clause, equation);
        return;
    }
    VEC_PUSH(system->arena, target.variable->equations, equation);
    VEC_PUSH(system->arena, system->equations, equation);
}

Term *frame_store(const Frame *frame, Term *term, const char *name, Span span)
{
    if (term->kind == TERM_INVALID)
        return term;
    Frame own = *frame;
    own.shape = term->shape;
    if (!term->varying && !term->shape.rank)
        own.indices = (Domain){0};
    const VariableKind kind = term->fixed && !frame->clause ? VARIABLE_DERIVED : VARIABLE_AUXILIARY;
    const Reference target = frame_reference(&own, frame_add_variable(&own, kind, name, span), WHEN_NOW);
    frame_add_equation(&own, target, term);
    return term_read(frame->system, target, term->shape);
}

/* Whether a read's elements are evenly spaced, and in the order of its shape; and if so, how far apart. */
static bool find_stride(const Frame *frame, const Term *read, uint32_t *stride)
{
    const Shape stored = read->reference.variable->shape;
    int dimension = read->shape.rank;
    size_t spacing = 1, expected = 0;
    *stride = 1;
    for (int i = stored.rank - 1; i >= 0; spacing *= stored.extents[i--]) {
        const int axis = read->reference.subscripts[i].axis;
        if (axis < frame->indices.count)
            continue;
        if (axis - frame->indices.count != --dimension || (expected && spacing != expected))
            return false;
        if (!expected)
            *stride = (uint32_t)spacing;
        expected = spacing * read->shape.extents[dimension];
    }
    return dimension == 0;
}

Term *frame_list(const Frame *frame, Term *value, const char *name, Span span)
{
    if (value->kind == TERM_INVALID || value->kind == TERM_LIST)
        return value;
    uint32_t stride;
    if (value->kind != TERM_READ || !find_stride(frame, value, &stride)) {
        value = frame_store(frame, value, name, span);
        stride = 1;
    }
    Reference reference = value->reference;
    const int rank = reference.variable->shape.rank;
    Subscript *subscripts = NEW_ARRAY(frame->system->arena, Subscript, (size_t)rank);
    for (int i = 0; i < rank; i++) {
        subscripts[i] = reference.subscripts[i];
        const int dimension = subscripts[i].axis - frame->indices.count;
        if (dimension >= 0)
            subscripts[i] = (Subscript){-1, subscripts[i].offset, value->shape.extents[dimension]};
    }
    reference.subscripts = subscripts;
    return term_list(frame->system, term_address(frame->system, reference, SCALAR), value->shape, stride);
}
