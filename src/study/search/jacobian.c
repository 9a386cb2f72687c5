#include "src/study/search/jacobian.h"

#include <float.h>
#include <gsl/gsl_blas.h>
#include <string.h>

/* These shares of a parameter's size balance the error of the formula against that of rounding. */
static const double FORWARD_SHARE = 1.5e-8, CENTRAL_SHARE = 6e-6, ROUGH_SHARE = 0.03;

/* A coarse difference starts at the first of these shares of the interval, and doubles up to the second. */
static const double FIRST_COARSE_SHARE = 0x1p-10, LAST_COARSE_SHARE = 0x1p-3;

struct Jacobian {
    const FitProblem *problem;
    bool central;
    Evaluation *evaluations;
    double *values;
    size_t count;   /* So many of the evaluations are asked for. */
    size_t *owners; /* Each of them moves the parameter with this number. */
    bool *pending;  /* These parameters still lack their columns. */
};

Jacobian *jacobian_new(const FitProblem *problem, bool central, Arena *arena)
{
    const size_t inputs = problem->space.count;
    Jacobian *jacobian = NEW(arena, Jacobian);
    *jacobian = (Jacobian){problem, central, .owners = NEW_ARRAY(arena, size_t, 2 * inputs),
                           .pending = NEW_ARRAY(arena, bool, inputs)};
    jacobian->evaluations = evaluations_new(arena, 2 * inputs, inputs, problem->data.count, &jacobian->values);
    return jacobian;
}

static double difference_for(const Jacobian *jacobian, const Estimate *at, size_t parameter)
{
    const double width = interval_width(&jacobian->problem->space.items[parameter]), size = fabs(at->values[parameter]);
    const DifferenceStep step = at->steps[parameter];
    const double least = step.least_size > 0 ? step.least_size : 1e-6 * width;
    const double share = jacobian->central ? CENTRAL_SHARE : FORWARD_SHARE;
    const double usual = jacobian->problem->is_rough ? ROUGH_SHARE * fmin(fmax(size, 0.01 * width), width)
                                                     : share * fmin(fmax(size, least), 100 * width);
    return fmin(fmax(fmax(usual, step.coarse), 1e3 * DBL_EPSILON * size), width / 2);
}

static void ask(Jacobian *jacobian, const Estimate *at, size_t parameter, double value)
{
    const size_t inputs = jacobian->problem->space.count;
    if (value == at->values[parameter])
        return;
    double *values = memcpy(jacobian->values + jacobian->count * inputs, at->values, inputs * sizeof *values);
    values[parameter] = value;
    jacobian->owners[jacobian->count++] = parameter;
}

static void ask_around(Jacobian *jacobian, const Estimate *at, size_t parameter)
{
    const Interval *interval = &jacobian->problem->space.items[parameter];
    const double value = at->values[parameter], difference = difference_for(jacobian, at, parameter);
    const bool both = jacobian->central || jacobian->problem->is_rough || at->steps[parameter].coarse > 0;
    const bool has_room_above = value + difference <= interval->high;
    if (both || !has_room_above)
        ask(jacobian, at, parameter, fmax(value - difference, interval->low));
    if (both || has_room_above)
        ask(jacobian, at, parameter, fmin(value + difference, interval->high));
}

/* The estimate itself stands in for a side that was not asked for, or that failed. */
static void fill_column(const Jacobian *jacobian, const Estimate *at, size_t parameter, gsl_vector *column)
{
    double ends[] = {at->values[parameter], at->values[parameter]};
    const double *outputs[] = {at->predictions, at->predictions};
    for (size_t i = 0; i < jacobian->count; i++) {
        const Evaluation *evaluation = &jacobian->evaluations[i];
        if (jacobian->owners[i] != parameter || evaluation->status != EVALUATION_DONE)
            continue;
        const bool is_above = evaluation->trial.values[parameter] > at->values[parameter];
        ends[is_above] = evaluation->trial.values[parameter];
        outputs[is_above] = evaluation->outputs;
    }
    for (size_t i = 0; i < column->size; i++) {
        const bool counts = ends[1] > ends[0] && jacobian->problem->data.items[i].scale > 0;
        const double slope = counts ? (outputs[1][i] - outputs[0][i]) / (ends[1] - ends[0]) : 0;
        column->data[i * column->stride] = isfinite(slope) ? slope : 0;
    }
}

/* Returns whether the column is worth computing again, with a larger difference. */
static bool adapt_step(const FitProblem *problem, Estimate *at, size_t parameter, const gsl_vector *column)
{
    const double width = interval_width(&problem->space.items[parameter]), norm = gsl_blas_dnrm2(column);
    DifferenceStep *step = &at->steps[parameter];
    if (norm > 0) {
        const gsl_vector_const_view predictions = gsl_vector_const_view_array(at->predictions, column->size);
        step->least_size = 0.01 * fmin(gsl_blas_dnrm2(&predictions.vector) / norm, width);
        return false;
    }
    if (step->coarse >= LAST_COARSE_SHARE * width)
        return false;
    step->coarse = fmax(2 * step->coarse, FIRST_COARSE_SHARE * width);
    return true;
}

bool jacobian_compute(Jacobian *jacobian, Oracle oracle, Estimate *at, const bool *fixed, gsl_matrix *matrix)
{
    const size_t inputs = jacobian->problem->space.count;
    gsl_matrix_set_zero(matrix);
    for (size_t i = 0; i < inputs; i++)
        jacobian->pending[i] = !(fixed && fixed[i]);
    for (bool again = true; again;) {
        jacobian->count = 0;
        for (size_t i = 0; i < inputs; i++)
            if (jacobian->pending[i])
                ask_around(jacobian, at, i);
        if (!oracle_evaluate(oracle, jacobian->evaluations, jacobian->count))
            return false;
        again = false;
        for (size_t i = 0; i < inputs; i++) {
            if (!jacobian->pending[i])
                continue;
            gsl_vector_view column = gsl_matrix_column(matrix, i);
            fill_column(jacobian, at, i, &column.vector);
            again |= jacobian->pending[i] = adapt_step(jacobian->problem, at, i, &column.vector);
        }
    }
    return true;
}
