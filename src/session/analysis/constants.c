#include "src/session/analysis/constants.h"

#include "runtime/base/i18n.h"
#include "runtime/driver/driver.h"
#include "src/session/analysis/parameters.h"
#include "src/session/analysis/sensitivity.h"
#include "src/study/parameter.h"

static bool reads_chance(const Equation *equation, const bool *random)
{
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        const Routine *routine = term->kind == TERM_OP && term->site_info ? term->site_info->site.routine : NULL;
        if ((routine && routine->random) ||
            ((term->kind == TERM_READ || term->kind == TERM_ADDRESS) && random[term->reference.variable->number]))
            return true;
    }
    return false;
}

/* Marks each variable whose start value is drawn at random, or is computed from one that is. The stages of the start
 * are in the order of their needs. */
static const bool *find_random(const Model *model, Arena *arena)
{
    bool *random = NEW_ARRAY(arena, bool, model->system.variables.count);
    for (const Stage *stage = model->start.items; stage != VEC_END(model->start); stage++)
        for (size_t i = 0; i < stage->count; i++) {
            const Variable *variable = stage->variables[i];
            const Equations *equations = variable->initials.count ? &variable->initials : &variable->equations;
            for (size_t k = 0; k < equations->count; k++)
                random[variable->number] |= reads_chance(equations->items[k], random);
        }
    return random;
}

static void add_elements(ModelConstants *constants, const Run *run, const Variable *variable, Arena *arena)
{
    const bool is_settable =
        parameter_is_settable(run->model, (Setting){variable, .has_element = variable->shape.rank > 0});
    const size_t before = constants->moved.count;
    for (size_t i = 0; i < variable->count && constants->moved.count <= MAX_MOVED_NUMBERS; i++) {
        const double value = run->slots[variable->slot + i];
        if (variable_has_hole(variable, i) || value == 0 || !isfinite(value))
            continue;
        const MovedNumber number = {
            variable_element_name(arena, variable, i), {variable, value, variable->shape.rank > 0, i}, is_settable};
        VEC_PUSH(arena, constants->moved, number);
    }
    if (constants->moved.count == before)
        name_list_add(&constants->zeros, variable->name);
}

static bool check_count(const Analysis *analysis, size_t count)
{
    Diagnostics *diagnostics = analysis->job->diagnostics;
    if (count > MAX_MOVED_NUMBERS)
        diagnose_error(diagnostics, NO_SPAN, _("the model's constants hold over %d numbers"), MAX_MOVED_NUMBERS);
    else if (!count)
        diagnose_error(diagnostics, NO_SPAN,
                       _("the model has no constant that could be moved by a share of its value"));
    else
        return true;
    diagnose_hint(diagnostics, _("name some constants or initial values, with their ranges, after %s"),
                  analysis->request->names->free);
    return false;
}

bool constants_list(const Analysis *analysis, ModelConstants *constants)
{
    Arena *arena = analysis->arena;
    const Model *model = analysis->compiled->variants.items->model;
    const bool *sizes = parameters_find_sizes(model, arena), *random = find_random(model, arena);
    Run *run = run_start(model, &analysis->compiled->run_options);
    for (size_t i = 0; i < model->system.variables.count && constants->moved.count <= MAX_MOVED_NUMBERS; i++) {
        const Variable *variable = model->system.variables.items[i];
        if (variable->hidden || system_is_quantity(&model->system, variable) || variable->is_table ||
            (variable->kind != VARIABLE_CONSTANT && !parameters_is_bare_number(variable)))
            continue;
        if (variable->structural || sizes[i] || random[i])
            name_list_add(&constants->others, variable->name);
        else
            add_elements(constants, run, variable, arena);
    }
    run_free(run);
    return check_count(analysis, constants->moved.count);
}
