#include "src/analyse/chance.h"

#include "runtime/scheme/layout.h"

static const Routine *routine_of(const Term *term)
{
    return term->kind == TERM_OP && term->site_info ? term->site_info->site.routine : NULL;
}

static bool is_draw(const Term *term)
{
    return routine_of(term) && routine_of(term)->random;
}

/* An inspector of a queueing element reads the memory of that element. */
static const Variable *variable_read(const Term *term)
{
    if (term->kind == TERM_READ || term->kind == TERM_ADDRESS)
        return term->reference.variable;
    return term->kind == TERM_OP && term->site_info ? term->site_info->inspected : NULL;
}

static bool reads_chance(const Equations *equations, const bool *random)
{
    for (size_t i = 0; i < equations->count; i++)
        for (size_t k = 0; k < equations->items[i]->term_count; k++) {
            const Term *term = equations->items[i]->terms[k];
            if (is_draw(term) || (variable_read(term) && random[variable_read(term)->number]))
                return true;
        }
    return false;
}

/* The stages of the start are in the order of their needs. */
const bool *chance_find_at_start(const Model *model, Arena *arena)
{
    bool *random = NEW_ARRAY(arena, bool, model->system.variables.count);
    for (const Stage *stage = model->start.items; stage != VEC_END(model->start); stage++)
        for (size_t i = 0; i < stage->count; i++) {
            const Variable *variable = stage->variables[i];
            random[variable->number] |=
                reads_chance(variable->initials.count ? &variable->initials : &variable->equations, random);
        }
    return random;
}

static bool scheme_draws(const Scheme *scheme)
{
    bool draws = false;
    for (size_t i = 0; i < scheme->sources.count; i++)
        draws |= scheme->sources.items[i].rate != NULL;
    for (size_t i = 0; i < scheme->objects.count; i++)
        draws |= scheme->objects.items[i].discipline == DISCIPLINE_RANDOM;
    return draws;
}

/* A call with an effect, such as STOP, may end the run, and so may an assertion. */
static bool is_observed(const Model *model, const Variable *variable)
{
    bool observed = variable->assertion || system_is_quantity(&model->system, variable);
    for (size_t i = 0; i < model->columns.count; i++)
        observed |= model->columns.items[i].slot - variable->slot < variable->count;
    for (size_t i = 0; i < variable->equations.count; i++)
        for (size_t k = 0; k < variable->equations.items[i]->term_count; k++) {
            const Routine *routine = routine_of(variable->equations.items[i]->terms[k]);
            observed |= routine && routine->impure && !routine->random;
        }
    return observed;
}

typedef struct {
    Arena *arena;
    bool *listed;
    VEC(const Variable *) worklist;
} ChanceSearch;

static void list_variable(ChanceSearch *search, const Variable *variable)
{
    if (!variable || search->listed[variable->number])
        return;
    search->listed[variable->number] = true;
    VEC_PUSH(search->arena, search->worklist, variable);
}

/* Lists what the equations read, and returns whether they draw. */
static bool follow(ChanceSearch *search, const Equations *equations)
{
    bool draws = false;
    for (size_t i = 0; i < equations->count; i++)
        for (size_t k = 0; k < equations->items[i]->term_count; k++) {
            draws |= is_draw(equations->items[i]->terms[k]);
            list_variable(search, variable_read(equations->items[i]->terms[k]));
        }
    return draws;
}

bool chance_reaches_columns(const Model *model, Arena *arena)
{
    if (model->scheme || !model_has_random_call(model))
        return model->scheme && (model_has_random_call(model) || scheme_draws(model->scheme));
    const System *system = &model->system;
    ChanceSearch search = {arena, .listed = NEW_ARRAY(arena, bool, system->variables.count)};
    for (size_t i = 0; i < system->variables.count; i++)
        if (is_observed(model, system->variables.items[i]))
            list_variable(&search, system->variables.items[i]);
    while (search.worklist.count) {
        const Variable *variable = search.worklist.items[--search.worklist.count];
        if (follow(&search, &variable->initials) || follow(&search, &variable->equations))
            return true;
    }
    return false;
}
