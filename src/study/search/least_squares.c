/* GSL's solver knows no bounds, so its steps are projected onto the box. A parameter that the gradient presses against
 * a bound has its column of the Jacobian zeroed, and so stays there until the gradient turns. The solver asks for a
 * Jacobian only at a point that it accepts, which is how the estimate learns to move. */
#include "src/study/search/least_squares.h"

#include "runtime/base/memory.h"
#include "src/study/search/jacobian.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <string.h>

/* A point that fails gets this residual, which is worse than any that residuals_squares allows. */
static const double BAD_RESIDUAL = 1e130;

typedef struct {
    const FitProblem *problem;
    Oracle oracle;
    DescentOptions options;
    Estimate *estimate;

    Arena *arena;
    gsl_multifit_nlinear_workspace *workspace;
    Jacobian *jacobian;
    Estimate trial;
    bool trial_is_new;  /* The latest residuals were those of `trial`, and not of the estimate. */
    size_t small_gains; /* So many steps in a row have gained less than the tolerance. */
    size_t steps;
    bool stopped;
} Descent;

static bool counts(const Descent *descent, size_t observation)
{
    return descent->problem->data.items[observation].time <= descent->options.until;
}

/* The solver needs as many residuals as parameters, so any further ones are zeros. */
static void fill_residuals(const Descent *descent, const Estimate *at, gsl_vector *residuals)
{
    const Observations *data = &descent->problem->data;
    gsl_vector_set_all(residuals, isfinite(at->squares) ? 0 : BAD_RESIDUAL);
    for (size_t i = 0; isfinite(at->squares) && i < data->count; i++)
        if (counts(descent, i))
            residuals->data[i * residuals->stride] = residual_of(data, i, at->predictions[i]);
}

static int compute_residuals(const gsl_vector *point, void *data, gsl_vector *residuals)
{
    Descent *descent = data;
    const SearchSpace space = descent->problem->space;
    descent->trial_is_new = false;
    for (size_t i = 0; i < space.count; i++) {
        const double own = descent->estimate->values[i], wanted = gsl_vector_get(point, i);
        descent->trial.values[i] = isnan(wanted) ? own : interval_nearest(&space.items[i], wanted);
        descent->trial_is_new |= descent->trial.values[i] != own;
    }
    if (descent->trial_is_new && !estimate_evaluate(descent->problem, descent->oracle, &descent->trial))
        descent->stopped = true;
    fill_residuals(descent, descent->trial_is_new ? &descent->trial : descent->estimate, residuals);
    return descent->stopped ? GSL_FAILURE : GSL_SUCCESS;
}

static void accept_trial(Descent *descent)
{
    const FitProblem *problem = descent->problem;
    Estimate *estimate = descent->estimate;
    const double before = residuals_squares(&problem->data, estimate->predictions, descent->options.until),
                 after = residuals_squares(&problem->data, descent->trial.predictions, descent->options.until);
    descent->small_gains = before - after <= descent->options.tolerance * before ? descent->small_gains + 1 : 0;
    memcpy(descent->trial.steps, estimate->steps, problem->space.count * sizeof *estimate->steps);
    estimate_copy(problem, estimate, &descent->trial);
    estimate->converged = descent->small_gains == 2 ||
                          (before - after <= 0.01 * descent->options.tolerance * before && descent->steps > 1);
    descent->steps++;
    descent->trial_is_new = false;
}

static void hold_at_bound(const Descent *descent, size_t parameter, gsl_matrix *matrix)
{
    const Estimate *at = descent->estimate;
    const Interval *interval = &descent->problem->space.items[parameter];
    const double value = at->values[parameter];
    if (value > interval->low && value < interval->high)
        return;
    double gradient = 0;
    for (size_t i = 0; i < descent->problem->data.count; i++)
        gradient += gsl_matrix_get(matrix, i, parameter) * residual_of(&descent->problem->data, i, at->predictions[i]);
    gsl_vector_view column = gsl_matrix_column(matrix, parameter);
    if (value == interval->low ? gradient > 0 : gradient < 0)
        gsl_vector_set_zero(&column.vector);
}

static int compute_jacobian(const gsl_vector *point, void *data, gsl_matrix *matrix)
{
    (void)point;
    Descent *descent = data;
    const FitProblem *problem = descent->problem;
    Estimate *estimate = descent->estimate;
    if (descent->trial_is_new)
        accept_trial(descent);
    if (estimate->converged)
        return GSL_FAILURE;
    gsl_matrix_set_zero(matrix);
    gsl_matrix_view observed = gsl_matrix_submatrix(matrix, 0, 0, problem->data.count, problem->space.count);
    if (!jacobian_compute(descent->jacobian, descent->oracle, estimate, descent->options.fixed, &observed.matrix)) {
        descent->stopped = true;
        return GSL_FAILURE;
    }
    for (size_t i = 0; i < problem->data.count; i++) {
        const double slope = counts(descent, i) ? residual_slope(&problem->data, i, estimate->predictions[i]) : 0;
        gsl_vector_view row = gsl_matrix_row(matrix, i);
        gsl_vector_scale(&row.vector, isfinite(slope) ? slope : 0);
    }
    for (size_t i = 0; i < problem->space.count; i++)
        hold_at_bound(descent, i, matrix);
    return GSL_SUCCESS;
}

static void descend(void *data)
{
    Descent *descent = data;
    const FitProblem *problem = descent->problem;
    const size_t inputs = problem->space.count, rows = problem->data.count > inputs ? problem->data.count : inputs;
    descent->arena = arena_new();
    descent->jacobian = jacobian_new(problem, descent->options.is_central, descent->arena);
    descent->trial = estimate_new(problem, descent->arena);
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.trs = descent->options.accelerates ? gsl_multifit_nlinear_trs_lmaccel : gsl_multifit_nlinear_trs_lm;
    descent->workspace = gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, rows, inputs);
    if (!descent->workspace)
        memory_exhausted();

    gsl_multifit_nlinear_fdf functions = {compute_residuals, compute_jacobian, .n = rows, .p = inputs,
                                          .params = descent};
    const gsl_vector_view values = gsl_vector_view_array(descent->estimate->values, inputs);
    int status = gsl_multifit_nlinear_init(&values.vector, &functions, descent->workspace);
    for (size_t i = 0; status == GSL_SUCCESS && i < descent->options.iterations; i++) {
        status = gsl_multifit_nlinear_iterate(descent->workspace);
        gsl_vector_memcpy(gsl_multifit_nlinear_position(descent->workspace), &values.vector);
    }
    descent->estimate->converged |= status == GSL_ENOPROG;
}

bool least_squares_descend(const FitProblem *problem, Oracle oracle, DescentOptions options, Estimate *estimate)
{
    Descent descent = {problem, oracle, options, .estimate = estimate};
    estimate->converged = false;
    const bool had_memory = memory_guard(descend, &descent);
    if (descent.workspace)
        gsl_multifit_nlinear_free(descent.workspace);
    arena_free(descent.arena);
    if (!had_memory)
        memory_exhausted();
    return !descent.stopped;
}
