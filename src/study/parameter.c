#include "src/study/parameter.h"

#include "runtime/base/name.h"
#include "runtime/model/element.h"

#include <string.h>

const Variable *parameter_variable(const Model *model, const char *text, const char *ends, Arena *arena)
{
    return element_find_variable(model, text, name_span_before(text, ends), arena);
}

static bool has_settable_start(const Variable *variable)
{
    return variable && !variable->structural &&
           (variable->kind == VARIABLE_CONSTANT || variable->kind == VARIABLE_LEVEL);
}

static bool equation_reads(const Equation *equation, const Variable *variable)
{
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        if ((term->kind == TERM_READ || term->kind == TERM_ADDRESS) && term->reference.variable == variable)
            return true;
    }
    return false;
}

/* A setting is applied between the stages of the start, which is too late for an element that its own stage reads. */
static bool starts_by_recurrence(const Model *model, const Variable *variable)
{
    for (size_t i = 0; i < variable->initials.count; i++)
        if (equation_reads(variable->initials.items[i], variable))
            return true;
    for (const Stage *stage = model->start.items; stage != VEC_END(model->start); stage++)
        for (size_t i = 0; stage->count > 1 && i < stage->count; i++)
            if (stage->variables[i] == variable)
                return true;
    return false;
}

Setting parameter_find(const Model *model, const char *name, Arena *arena)
{
    Setting setting = {.variable = parameter_variable(model, name, "", arena)};
    setting.has_element = !setting.variable;
    if (setting.has_element)
        setting.variable = element_find(model, name, &setting.element, arena);
    return setting;
}

static uint32_t selected_count(Shape shape, int dimension, ParameterSubscript subscript)
{
    return subscript.range ? subscript.range->count : subscript.all ? shape.extents[dimension] : 1;
}

static int64_t selected_position(Shape shape, int dimension, ParameterSubscript subscript, uint32_t i)
{
    if (subscript.range)
        return element_position(shape, dimension, named_range_label(subscript.range, i));
    return subscript.all ? i : subscript.position;
}

static bool selects(Shape shape, int dimension, ParameterSubscript subscript, int64_t position)
{
    if (!subscript.range)
        return subscript.all || subscript.position == position;
    const NamedRange *own = shape_range(shape, dimension);
    const Label label =
        own ? named_range_label(own, (uint32_t)position) : (Label){subscript.range->full, (uint32_t)position};
    return named_range_find(subscript.range, label) >= 0;
}

ParameterSelection parameter_select(const Model *model, const char *name, Arena *arena)
{
    const Variable *variable = parameter_variable(model, name, "(", arena);
    if (!variable)
        return (ParameterSelection){0};
    const Shape shape = variable->shape;
    ParameterSubscript *subscripts = NEW_ARRAY(arena, ParameterSubscript, (size_t)shape.rank);
    const char *text = name + name_span_before(name, "(");
    for (int axis = 0; axis < shape.rank; axis++) {
        ParameterSubscript *subscript = &subscripts[axis];
        subscript->all = !*text;
        if (subscript->all)
            continue;
        const size_t length = name_span_before(++text, ",)");
        subscript->range = map_get(&model->ranges, name_key_of_spelling(arena, text, length));
        subscript->position = element_read_position(model, text, length, shape, axis, arena);
        text += length;
        for (uint32_t i = 0; i < selected_count(shape, axis, *subscript); i++)
            if (selected_position(shape, axis, *subscript, i) < 0)
                return (ParameterSelection){0};
    }
    return (ParameterSelection){variable, subscripts};
}

bool parameter_covers(ParameterSelection later, ParameterSelection earlier)
{
    if (!later.variable || later.variable != earlier.variable)
        return false;
    const Shape shape = later.variable->shape;
    for (int axis = 0; axis < shape.rank; axis++)
        for (uint32_t i = 0; i < selected_count(shape, axis, earlier.subscripts[axis]); i++)
            if (!selects(shape, axis, later.subscripts[axis],
                         selected_position(shape, axis, earlier.subscripts[axis], i)))
                return false;
    return true;
}

bool parameter_is_settable(const Model *model, Setting setting)
{
    const Variable *variable = setting.variable;
    return has_settable_start(variable) &&
           (setting.has_element ? !starts_by_recurrence(model, variable) : variable->count == 1);
}

Setting parameter_setting(const Model *model, const char *name, Arena *arena)
{
    const Setting setting = parameter_find(model, name, arena);
    return parameter_is_settable(model, setting) ? setting : (Setting){0};
}

const char *parameter_spelling(Setting setting, Arena *arena)
{
    const Variable *variable = setting.variable;
    const Variable spelt = {name_quoted(arena, name_distinct(arena, variable->name, variable->key)),
                            .shape = variable->shape};
    return setting.has_element ? variable_element_name(arena, &spelt, setting.element) : spelt.name;
}
