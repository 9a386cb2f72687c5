#include "src/compile/back/per_step.h"

#include "runtime/model/term.h"

#include <stdlib.h>

/* A higher power is forgotten, so that a long chain of squares cannot overflow. */
enum { MAX_DT_POWER = 1000 };

static bool is_zero(const Term *term)
{
    return term->kind == TERM_NUMBER && term->number == 0;
}

/* PULSE and ZIDZ choose between a value and 0, and ZIDZ chooses its divisor by that divisor itself. */
static PerStep of_choice(const Term *term, const PerStep *operands)
{
    Term *const *terms = term->operands;
    if (terms[0] == terms[1] && term->fixed)
        return operands[0];
    const int amounts = operands[1].is_amount + operands[2].is_amount, zeros = is_zero(terms[1]) + is_zero(terms[2]);
    return (PerStep){.is_amount = amounts && amounts + zeros == 2};
}

static PerStep of_operation(const Term *term, const PerStep *earlier)
{
    PerStep operands[3] = {0};
    for (int k = 0; k < term->count && ir_is_arithmetic(term->op); k++)
        operands[k] = earlier[term->operands[k]->scratch_index];
    const PerStep a = operands[0], b = operands[1];
    PerStep own = {0};
    switch (term->op) {
    case OP_NEGATE:
        return a;
    case OP_SELECT:
        return of_choice(term, operands);
    case OP_MULTIPLY:
        own = (PerStep){a.dt_power + b.dt_power, a.is_amount || b.is_amount};
        break;
    case OP_DIVIDE:
        own = (PerStep){a.dt_power - b.dt_power, a.is_amount || b.dt_power > 0};
        break;
    default:
        return own;
    }
    const int power = abs(own.dt_power) > MAX_DT_POWER ? 0 : own.dt_power;
    return term->fixed ? (PerStep){power, power < 0} : (PerStep){0, own.is_amount};
}

PerStep *per_step_of_terms(const PerStep *variables, const Equation *equation, Arena *scratch)
{
    equation_number_terms(equation);
    PerStep *terms = NEW_ARRAY(scratch, PerStep, equation->term_count);
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        if (term->kind == TERM_READ && term->reference.when == WHEN_NOW)
            terms[i] = variables[term->reference.variable->number];
        else if (term->kind == TERM_OP)
            terms[i] = of_operation(term, terms);
    }
    return terms;
}

typedef struct {
    Arena *scratch;
    PerStep *variables;
    bool in_start;
    const Equation *last; /* The slices of one equation mostly follow each other. */
} PerStepSearch;

static void visit_slice(EquationSlice slice, void *data)
{
    PerStepSearch *search = data;
    const Equation *equation = slice.equation;
    const Variable *variable = equation->target.variable;
    PerStep *own = &search->variables[variable->number];
    const bool is_constant = variable->kind == VARIABLE_CONSTANT || variable->kind == VARIABLE_DERIVED;
    if (equation == search->last || own->dt_power || is_constant != search->in_start ||
        variable->kind == VARIABLE_LEVEL)
        return;
    search->last = equation;
    const PerStep value = per_step_of_terms(search->variables, equation, search->scratch)[equation->term_count - 1];
    own->is_amount |= value.is_amount;
    own->dt_power = variable->shape.rank ? 0 : value.dt_power;
}

PerStep *per_step_of_variables(const System *system, const Tasks *start, const Tasks *step, Arena *scratch)
{
    PerStepSearch search = {scratch, NEW_ARRAY(scratch, PerStep, system->variables.count), .in_start = true};
    const Variable *dt = system->quantities[QUANTITY_DT];
    search.variables[dt->number].dt_power = 1;
    /* After DT=H, the constant H is another name for the step. */
    const Equation *given = dt->initials.count ? dt->initials.items[0] : NULL;
    if (given && given->term_count == 1 && given->terms[0]->kind == TERM_READ &&
        !given->terms[0]->reference.variable->shape.rank)
        search.variables[given->terms[0]->reference.variable->number].dt_power = 1;
    for (size_t i = 0; i < start->count; i++)
        task_each_slice(&start->items[i], visit_slice, &search);
    search.in_start = false;
    for (size_t i = 0; i < step->count; i++)
        task_each_slice(&step->items[i], visit_slice, &search);
    return search.variables;
}
