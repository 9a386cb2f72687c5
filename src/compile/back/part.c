#include "src/compile/back/part.h"

Part part_whole(Arena *arena, const Equation *equation)
{
    const Domain domain = equation->domain;
    Axis *axes = domain.count ? NEW_ARRAY(arena, Axis, (size_t)domain.count) : NULL;
    for (int i = 0; i < domain.count; i++)
        axes[i] = (Axis){.count = domain.extents[i], .sweep = -1};
    return (Part){equation, axes};
}

Part part_point(Arena *arena, Part part, size_t point)
{
    const int count = part.equation->domain.count;
    Axis *axes = NEW_ARRAY(arena, Axis, (size_t)count);
    for (int i = count - 1; i >= 0; i--) {
        axes[i] = (Axis){.first = part.axes[i].first + (uint32_t)(point % part.axes[i].count), .count = 1, .sweep = -1};
        point /= part.axes[i].count;
    }
    return (Part){part.equation, axes};
}

size_t part_points(Part part)
{
    size_t points = 1;
    for (int i = 0; i < part.equation->domain.count; i++)
        points *= part.axes[i].count;
    return points;
}

bool part_is_scalar(Part part)
{
    for (int i = 0; i < part.equation->domain.count; i++)
        if (part.axes[i].count != 1 || part.axes[i].sweep >= 0)
            return false;
    return true;
}

static Reach subscript_extent(Part part, Subscript subscript)
{
    const Axis axis = subscript.axis >= 0 ? part.axes[subscript.axis] : (Axis){.count = 1};
    const size_t low = (size_t)subscript.offset + axis.first;
    return (Reach){low, low + (axis.count - 1) + (subscript.width - 1)};
}

Reach part_reach(Part part, const Reference *reference)
{
    const Shape shape = reference->variable->shape;
    Reach all = {0, 0};
    for (int i = 0; i < shape.rank; i++) {
        const Reach one = subscript_extent(part, reference->subscripts[i]);
        all = (Reach){all.low * shape.extents[i] + one.low, all.high * shape.extents[i] + one.high};
    }
    return all;
}

bool parts_meet(Part a, const Reference *in_a, Part b, const Reference *in_b)
{
    for (int i = 0; i < in_a->variable->shape.rank; i++) {
        const Reach x = subscript_extent(a, in_a->subscripts[i]), y = subscript_extent(b, in_b->subscripts[i]);
        if (x.high < y.low || y.high < x.low)
            return false;
    }
    return true;
}

const Reference *term_reference(const Term *term)
{
    return term->kind == TERM_READ || term->kind == TERM_ADDRESS ? &term->reference : NULL;
}

From reference_from(const Reference *reference, const Equation *reader, Pass pass)
{
    if (reference->when == WHEN_NOW)
        return FROM_NOW;
    if (pass == PASS_STEP)
        return FROM_PAST;

    /* A call in a level's equation starts from the values that it will read at step 1. */
    const Variable *variable = reference->variable;
    const bool has_past = variable->kind != VARIABLE_AUXILIARY || variable->initials.count || variable->past_is_start ||
                          reader->after_start;
    if (reference->when == WHEN_PAST_OR_ZERO || !has_past)
        return FROM_ZERO;
    return pass == PASS_START ? FROM_NOW : FROM_PAST;
}
