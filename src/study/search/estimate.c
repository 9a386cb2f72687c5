#include "src/study/search/estimate.h"

#include <string.h>

Estimate estimate_new(const FitProblem *problem, Arena *arena)
{
    const size_t count = problem->space.count;
    return (Estimate){NEW_ARRAY(arena, double, count), NEW_ARRAY(arena, double, problem->data.count), INFINITY,
                      .steps = NEW_ARRAY(arena, DifferenceStep, count)};
}

void estimate_copy(const FitProblem *problem, Estimate *to, const Estimate *from)
{
    memcpy(to->values, from->values, problem->space.count * sizeof *to->values);
    memcpy(to->predictions, from->predictions, problem->data.count * sizeof *to->predictions);
    memcpy(to->steps, from->steps, problem->space.count * sizeof *to->steps);
    to->squares = from->squares;
    to->converged = from->converged;
}

bool estimate_evaluate(const FitProblem *problem, Oracle oracle, Estimate *estimate)
{
    Evaluation evaluation = {.trial.values = estimate->values, .outputs = estimate->predictions};
    const bool goes_on = oracle_evaluate(oracle, &evaluation, 1);
    estimate->squares = evaluation.status == EVALUATION_DONE
                            ? residuals_squares(&problem->data, estimate->predictions, INFINITY)
                            : INFINITY;
    estimate->converged = false;
    return goes_on;
}
