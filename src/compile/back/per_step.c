#include "src/compile/back/per_step.h"

#include "runtime/model/term.h"

#include <stdlib.h>

/* A higher power is forgotten, so that a long chain of squares cannot overflow. */
enum { MAX_DT_POWER = 1000 };

static int operand_power(const Term *term, int place, const int *earlier)
{
    return earlier[term->operands[place]->scratch_index];
}

/* PULSE and ZIDZ choose between a value and 0, and ZIDZ chooses its divisor by that divisor itself. */
static int choice_power(const Term *term, const int *earlier)
{
    const int chosen = operand_power(term, 1, earlier), otherwise = operand_power(term, 2, earlier);
    if (chosen == otherwise || term_is_number(term->operands[2], 0) || term->operands[0] == term->operands[1])
        return chosen;
    return term_is_number(term->operands[1], 0) ? otherwise : 0;
}

static int operation_power(const Term *term, const int *earlier)
{
    switch (term->op) {
    case OP_NEGATE:
        return operand_power(term, 0, earlier);
    case OP_MULTIPLY:
        return operand_power(term, 0, earlier) + operand_power(term, 1, earlier);
    case OP_DIVIDE:
        return operand_power(term, 0, earlier) - operand_power(term, 1, earlier);
    case OP_SELECT:
        return choice_power(term, earlier);
    default:
        return 0;
    }
}

int *per_step_term_powers(const int *variables, const Equation *equation, Arena *scratch)
{
    equation_number_terms(equation);
    int *powers = NEW_ARRAY(scratch, int, equation->term_count);
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        if (term->kind == TERM_READ && term->reference.when == WHEN_NOW)
            powers[i] = variables[term->reference.variable->number];
        else if (term->kind == TERM_OP)
            powers[i] = operation_power(term, powers);
        if (abs(powers[i]) > MAX_DT_POWER)
            powers[i] = 0;
    }
    return powers;
}

typedef struct {
    Arena *scratch;
    int *powers;
    bool *seen; /* Some equation of the variable has given it a power. */
    bool in_start;
    const Equation *last; /* The slices of one equation mostly follow each other. */
} PowerSearch;

static void visit_slice(EquationSlice slice, void *data)
{
    PowerSearch *search = data;
    const Equation *equation = slice.equation;
    const Variable *variable = equation->target.variable;
    const size_t own = variable->number, count = equation->term_count;
    if (equation == search->last || variable_is_fixed(variable) != search->in_start ||
        variable->kind == VARIABLE_LEVEL || (count && term_is_number(equation->terms[count - 1], 0)) ||
        (search->seen[own] && !variable->shape.rank))
        return;
    search->last = equation;
    /* A list of numbers has no terms. */
    const int power = count ? per_step_term_powers(search->powers, equation, search->scratch)[count - 1] : 0;
    search->powers[own] = !search->seen[own] || search->powers[own] == power ? power : 0;
    search->seen[own] = true;
}

static void mark_step(const PowerSearch *search, const Variable *variable)
{
    search->powers[variable->number] = 1;
    search->seen[variable->number] = true;
}

int *per_step_variable_powers(const System *system, const Tasks *start, const Tasks *step, Arena *scratch)
{
    const size_t count = system->variables.count;
    PowerSearch search = {scratch, NEW_ARRAY(scratch, int, count), NEW_ARRAY(scratch, bool, count), .in_start = true};
    const Variable *dt = system->quantities[QUANTITY_DT];
    mark_step(&search, dt);
    /* After DT=H, the constant H is another name for the step. */
    const Equation *given = dt->initials.count ? dt->initials.items[0] : NULL;
    if (given && given->term_count == 1 && given->terms[0]->kind == TERM_READ &&
        !given->terms[0]->reference.variable->shape.rank)
        mark_step(&search, given->terms[0]->reference.variable);
    for (size_t i = 0; i < start->count; i++)
        task_each_slice(&start->items[i], visit_slice, &search);
    search.in_start = false;
    for (size_t i = 0; i < step->count; i++)
        task_each_slice(&step->items[i], visit_slice, &search);
    return search.powers;
}
