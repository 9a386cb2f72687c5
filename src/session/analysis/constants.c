#include "src/session/analysis/constants.h"

#include "runtime/base/i18n.h"
#include "runtime/driver/driver.h"
#include "src/analyse/chance.h"
#include "src/analyse/sizes.h"
#include "src/session/analysis/parameters.h"
#include "src/session/analysis/sensitivity.h"
#include "src/study/parameter.h"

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
    const bool *random = chance_find_at_start(model, arena);
    bool *sizes = parameters_find_sizes(&analysis->job->plan, model, arena);
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        sizes_mark_quantity(model, quantity, sizes, arena);
    Run *run = run_start(model, &analysis->compiled->run_options);
    for (size_t i = 0; i < model->system.variables.count && constants->moved.count <= MAX_MOVED_NUMBERS; i++) {
        const Variable *variable = model->system.variables.items[i];
        if (variable->hidden || system_is_quantity(&model->system, variable) || variable->is_table ||
            (variable->kind != VARIABLE_CONSTANT && !parameters_is_bare_number(variable)))
            continue;
        if (variable->structural || sizes[i] || random[i])
            name_list_add(&constants->others, variable->name);
        else if (variable->is_helper && variable->shape.rank)
            name_list_add(&constants->inseparable, variable->name);
        else
            add_elements(constants, run, variable, arena);
    }
    run_free(run);
    return check_count(analysis, constants->moved.count);
}
