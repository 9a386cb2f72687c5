#include "src/serve/worker/sliders.h"

#include "runtime/base/name.h"
#include "runtime/driver/driver.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/chance.h"
#include "src/session/analysis/parameters.h"
#include "src/study/parameter.h"

#include <string.h>

enum { MAX_SLIDER_ELEMENTS = 50, MAX_SLIDERS = 10000 };

typedef struct {
    const Run *run;
    const bool *is_random, *is_size; /* Each variable has one flag in each. */
    Map formulas; /* This is the set of the keys of the variables that have an equation which is not just a number. */
    Arena *arena;
    Sliders sliders;
} SliderLister;

static bool is_written_as_number(const Variable *variable, size_t element)
{
    const Equation *equation = equations_find(&variable->initials, element);
    if (!equation && variable->kind != VARIABLE_LEVEL)
        equation = equations_find(&variable->equations, element);
    return equation && (equation->numbers || equation_is_number(equation));
}

/* A system quantity has no place of its own in the text, and one that the model leaves alone has no equation there. */
static bool is_in_text(const Variable *variable)
{
    return variable->span.source || (variable->initials.count && variable->initials.items[0]->span.source);
}

/* A change to a rate or an auxiliary sets only its start, unless its equation is a number that is its start too. An
 * element needs labels for that. */
static bool is_changed_as_constant(const SliderLister *lister, const Variable *variable)
{
    if (!parameters_is_bare_number(variable) || (variable->shape.rank && !shape_range(variable->shape, 0)) ||
        map_get(&lister->formulas, variable->key))
        return false;
    const Equation *start = variable->initials.count ? variable->initials.items[0] : NULL;
    return !start || (variable->initials.count == 1 && equation_is_number(start) &&
                      start->terms[0]->number == lister->run->slots[variable->slot]);
}

static bool may_have_sliders(const SliderLister *lister, const Variable *variable)
{
    if (variable->hidden || variable->is_table || variable->count > MAX_SLIDER_ELEMENTS || !is_in_text(variable) ||
        lister->is_random[variable->number] || (variable->is_helper && variable->shape.rank))
        return false;
    return variable->kind == VARIABLE_CONSTANT || variable->kind == VARIABLE_LEVEL ||
           is_changed_as_constant(lister, variable);
}

static void add_element(SliderLister *lister, const Variable *variable, size_t element)
{
    const System *system = &lister->run->model->system;
    const bool is_computed = !is_written_as_number(variable, element);
    const double value = lister->run->slots[variable->slot + element];
    if (variable_has_hole(variable, element) || !isfinite(value) || (is_computed && lister->run->failed))
        return;
    const bool is_quantity = system_is_quantity(system, variable);
    const bool counts = is_quantity ? variable == system->quantities[QUANTITY_SEED]
                                    : variable->structural || lister->is_size[variable->number];
    const Slider slider = {
        .name = parameter_spelling((Setting){variable, value, variable->shape.rank > 0, element}, lister->arena),
        .caption = variable_element_caption(lister->arena, variable, element),
        .description = variable->description,
        .units = units_shown(variable->units),
        .kind = is_quantity                        ? SLIDER_QUANTITY
                : variable->kind == VARIABLE_LEVEL ? SLIDER_INITIAL
                                                   : SLIDER_CONSTANT,
        .value = value,
        .is_whole = counts && value == floor(value),
        .is_computed = is_computed};
    VEC_PUSH(lister->arena, lister->sliders, slider);
}

static void add_resources(SliderLister *lister, const Scheme *scheme)
{
    for (size_t i = 0; scheme && !lister->run->failed && i < scheme->objects.count; i++) {
        const Object *object = &scheme->objects.items[i];
        if (object->kind != OBJECT_RESOURCE || !object->size->fixed ||
            !isfinite(lister->run->slots[object->size->slot]))
            continue;
        const char *name = strchr(object->name, '(') ? object->name : name_quoted(lister->arena, object->name);
        const Slider slider = {name, object->name, .value = lister->run->slots[object->size->slot], .is_whole = true,
                               .is_computed = true};
        VEC_PUSH(lister->arena, lister->sliders, slider);
    }
}

Sliders sliders_list(const Job *job, Arena *arena)
{
    const Model *model = job->model;
    RunOptions options = job->request.run_options;
    options.dialogue = (Dialogue){0};
    Run *run = run_start(model, &options);
    SliderLister lister = {run, chance_find_at_start(model, arena), parameters_find_sizes(&job->plan, model, arena),
                           .arena = arena};
    for (const Statement *const *each = job->plan.statements.items; each != VEC_END(job->plan.statements); each++)
        if ((*each)->kind == STATEMENT_EQUATION && !expr_is_number((*each)->value))
            map_put(&lister.formulas, arena, (*each)->target->name.key, &lister);
    add_resources(&lister, model->scheme);
    for (size_t i = 0; i < model->system.variables.count && lister.sliders.count < MAX_SLIDERS; i++) {
        const Variable *variable = model->system.variables.items[i];
        for (size_t j = 0, count = may_have_sliders(&lister, variable) ? variable->count : 0; j < count; j++)
            add_element(&lister, variable, j);
    }
    run_free(run);
    return lister.sliders;
}
