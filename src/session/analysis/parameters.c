#include "src/session/analysis/parameters.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/sizes.h"
#include "src/session/analysis/answer.h"
#include "src/study/parameter.h"

#include <string.h>

Setting parameters_find(const Analysis *analysis, const char *typed)
{
    return parameter_find(analysis->job->model, program_respell(analysis->job->program, typed, analysis->arena),
                          analysis->arena);
}

const char *parameters_name(const Analysis *analysis, const char *typed)
{
    const Setting found = parameter_find(
        analysis->job->model, program_respell_to_read(analysis->job->program, typed, analysis->arena), analysis->arena);
    if (!found.variable)
        return typed;
    return found.has_element ? variable_element_name(analysis->arena, found.variable, found.element)
                             : found.variable->name;
}

static double resource_size(const Run *run, const char *name, Arena *arena)
{
    const Scheme *scheme = run->model->scheme;
    const char *key = name_key_of_spelling(arena, name, strlen(name));
    for (size_t i = 0; scheme && i < scheme->objects.count; i++) {
        const Object *object = &scheme->objects.items[i];
        if (object->kind == OBJECT_RESOURCE && object->size->fixed &&
            strcmp(name_key(arena, object->name, strlen(object->name)), key) == 0)
            return run->slots[object->size->slot];
    }
    return NAN;
}

double parameters_value(const Run *run, const Program *program, const char *typed, Arena *arena)
{
    const char *name = program_respell(program, typed, arena);
    const Setting found = parameter_find(run->model, name, arena);
    if (!found.variable)
        return resource_size(run, name, arena);
    return run->slots[found.variable->slot + (found.has_element ? found.element : 0)];
}

bool parameters_is_bare_number(const Variable *variable)
{
    for (size_t i = 0; i < variable->equations.count; i++)
        if (!equation_is_number(variable->equations.items[i]))
            return false;
    return variable->kind == VARIABLE_RATE || variable->kind == VARIABLE_AUXILIARY;
}

/* A computed variable with an initial value of its own may have that value changed, as a level may. */
bool parameters_check(Setting found, const char *origin, Diagnostics *diagnostics)
{
    const Variable *variable = found.variable;
    if (!variable || (variable->kind != VARIABLE_RATE && variable->kind != VARIABLE_AUXILIARY) ||
        variable->initials.count)
        return true;
    const Equation *own = found.has_element ? equations_find(&variable->equations, found.element) : NULL;
    if (own ? equation_is_number(own) : parameters_is_bare_number(variable))
        return true;
    diagnose_error(diagnostics, variable->span, _("%s has an equation, so it cannot be given to %s"), variable->name,
                   origin);
    diagnose_hint(diagnostics, _("change a constant that its equation reads"));
    return false;
}

/* Returns whether the elements had different values, so that no one value is the model's own. */
static bool warn_of_tied_elements(Analysis *analysis, Setting found)
{
    const Variable *variable = found.variable;
    bool differ = false;
    for (size_t i = 1; variable && !found.has_element && i < variable->count; i++)
        differ |= !variable_has_hole(variable, i) &&
                  analysis->base->slots[variable->slot + i] != analysis->base->slots[variable->slot];
    if (!differ)
        return false;
    ANALYSIS_WARN(analysis, _("%s is an array, and all its elements are given one value"), variable->name);
    diagnose_hint(analysis->job->diagnostics, _("to let them differ, free each by itself, as %s"),
                  variable_element_name(analysis->arena, variable, 0));
    return true;
}

/* The top of a discrete parameter is its last level. */
static Interval interval_of(const FreeParameter *free, double own)
{
    Interval interval = {free->low, .high = free->high};
    if (free->step > 0) {
        interval.levels = factor_range(free->name, free->low, free->high, free->step);
        interval.high = factor_value(&interval.levels, interval.levels.count - 1);
    }
    interval.own = interval_nearest(&interval, isfinite(own) ? own : interval_at(&interval, 0.5, false));
    return interval;
}

bool parameters_resolve(Analysis *analysis)
{
    const size_t count = analysis->request->free.count;
    Interval *intervals = NEW_ARRAY(analysis->arena, Interval, count);
    analysis->space = (SearchSpace){intervals, count};
    analysis->has_own_point = true;
    for (size_t i = 0; i < count; i++) {
        const FreeParameter *free = &analysis->request->free.items[i];
        const Setting found = parameters_find(analysis, free->name);
        if (!parameters_check(found, analysis->request->names->free, analysis->job->diagnostics))
            return false;
        const double own = parameters_value(analysis->base, analysis->job->program, free->name, analysis->arena);
        intervals[i] = interval_of(free, own);
        analysis->has_own_point &= !warn_of_tied_elements(analysis, found) && intervals[i].own == own;
        const bool is_only_set = found.has_element && parameter_is_settable(analysis->job->model, found);
        VEC_PUSH(analysis->arena, analysis->design.factors,
                 (Factor){free->name, 1, &intervals[i].own, .is_only_set = is_only_set});
    }
    return true;
}

bool *parameters_find_sizes(const Plan *plan, const Model *model, Arena *arena)
{
    bool *marks = NEW_ARRAY(arena, bool, model->system.variables.count);
    for (size_t i = 0; model->scheme && i < plan->statements.count; i++)
        sizes_mark_clauses(model, plan->statements.items[i], marks, arena);
    return marks;
}
