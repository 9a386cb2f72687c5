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

/* Returns which positions of a dimension the subscript at `*text` selects, and moves on to the next. With no subscript
 * it selects them all. Returns NULL for one that only the compiler can work out. */
static const bool *read_selection(const Model *model, const char **text, Shape shape, int dimension, Arena *arena)
{
    bool *selected = NEW_ARRAY(arena, bool, shape.extents[dimension]);
    if (!**text)
        return memset(selected, true, shape.extents[dimension]);
    const char *subscript = *text + 1;
    const size_t length = name_span_before(subscript, ",)");
    *text = subscript + length;
    const NamedRange *range = map_get(&model->ranges, name_key_of_spelling(arena, subscript, length));
    for (uint32_t i = 0; i < (range ? range->count : 1); i++) {
        const int64_t position = range ? element_position(shape, dimension, named_range_label(range, i))
                                       : element_read_position(model, subscript, length, shape, dimension, arena);
        if (position < 0)
            return NULL;
        selected[position] = true;
    }
    return selected;
}

bool parameter_covers(const Model *model, const char *later, const char *earlier, Arena *arena)
{
    const Variable *variable = parameter_variable(model, later, "(", arena);
    if (!variable || variable != parameter_variable(model, earlier, "(", arena))
        return false;
    later += name_span_before(later, "(");
    earlier += name_span_before(earlier, "(");
    for (int axis = 0; axis < variable->shape.rank; axis++) {
        const bool *covering = read_selection(model, &later, variable->shape, axis, arena),
                   *covered = read_selection(model, &earlier, variable->shape, axis, arena);
        if (!covering || !covered)
            return false;
        for (uint32_t i = 0; i < variable->shape.extents[axis]; i++)
            if (covered[i] && !covering[i])
                return false;
    }
    return true;
}

Setting parameter_setting(const Model *model, const char *name, Arena *arena)
{
    const Setting setting = parameter_find(model, name, arena);
    const Variable *variable = setting.variable;
    const bool settable = has_settable_start(variable) &&
                          (setting.has_element ? !starts_by_recurrence(model, variable) : variable->count == 1);
    return settable ? setting : (Setting){0};
}
