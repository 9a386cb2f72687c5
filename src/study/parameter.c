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

bool parameter_covers(Setting later, Setting earlier)
{
    if (!later.variable || later.variable != earlier.variable)
        return false;
    return !later.has_element || later.variable->count == 1 ||
           (earlier.has_element && later.element == earlier.element);
}

Setting parameter_setting(const Model *model, const char *name, Arena *arena)
{
    const Setting setting = parameter_find(model, name, arena);
    const Variable *variable = setting.variable;
    const bool settable = has_settable_start(variable) &&
                          (setting.has_element ? !starts_by_recurrence(model, variable) : variable->count == 1);
    return settable ? setting : (Setting){0};
}
