#include "src/session/analysis/parameters.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/couplings.h"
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
    for (size_t i = 0; i < variable->equations.count; i++) {
        const Equation *equation = variable->equations.items[i];
        if (equation->term_count != 1 || equation->terms[0]->kind != TERM_NUMBER)
            return false;
    }
    return variable->kind == VARIABLE_RATE || variable->kind == VARIABLE_AUXILIARY;
}

static void mark_with_sources(const Variable *variable, bool *marks, Arena *arena)
{
    VEC(const Variable *) worklist = {0};
    VEC_PUSH(arena, worklist, variable);
    while (worklist.count) {
        const Variable *next = worklist.items[--worklist.count];
        const bool follows = !marks[next->number] && variable_is_fixed(next);
        marks[next->number] = true;
        for (size_t i = 0; follows && i < next->initials.count; i++)
            for (size_t k = 0; k < next->initials.items[i]->term_count; k++) {
                const Term *term = next->initials.items[i]->terms[k];
                if (term->kind == TERM_READ || term->kind == TERM_ADDRESS)
                    VEC_PUSH(arena, worklist, term->reference.variable);
            }
    }
}

/* The time has no kind of a constant, but its start is one of the clock's numbers all the same. */
const bool *parameters_find_sizes(const Model *model, Arena *arena)
{
    bool *marks = NEW_ARRAY(arena, bool, model->system.variables.count);
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        Variable fixed = *model->system.quantities[quantity];
        fixed.kind = VARIABLE_CONSTANT;
        mark_with_sources(&fixed, marks, arena);
    }
    const Couplings sizes = model->scheme ? couplings_find_sizes(model, arena) : (Couplings){0};
    for (const Coupling *size = sizes.items; size != VEC_END(sizes); size++)
        if (size->variable)
            mark_with_sources(size->variable, marks, arena);
    return marks;
}

/* A computed variable with an initial value of its own may have that value changed, as a level may. */
static bool check_is_settable(const Analysis *analysis, const char *typed)
{
    const Variable *variable = parameters_find(analysis, typed).variable;
    if (!variable || (variable->kind != VARIABLE_RATE && variable->kind != VARIABLE_AUXILIARY) ||
        variable->initials.count || parameters_is_bare_number(variable))
        return true;
    if (variable->shape.rank && parameters_find(analysis, typed).has_element) {
        const Equation *own = equations_find(&variable->equations, parameters_find(analysis, typed).element);
        if (own && own->term_count == 1 && own->terms[0]->kind == TERM_NUMBER)
            return true;
    }
    Diagnostics *diagnostics = analysis->job->diagnostics;
    diagnose_error(diagnostics, variable->span, _("%s has an equation, so it cannot be given to %s"), variable->name,
                   analysis->request->names->free);
    diagnose_hint(diagnostics, _("change a constant that its equation reads"));
    return false;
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
    for (size_t i = 0; i < count; i++) {
        const FreeParameter *free = &analysis->request->free.items[i];
        if (!check_is_settable(analysis, free->name))
            return false;
        intervals[i] =
            interval_of(free, parameters_value(analysis->base, analysis->job->program, free->name, analysis->arena));
        VEC_PUSH(analysis->arena, analysis->design.factors, (Factor){free->name, 1, .list = &intervals[i].own});
    }
    return true;
}
