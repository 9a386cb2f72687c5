/* The covariance is s² (JᵀJ)⁻¹, where J is the Jacobian with each row divided by its observation's deviation. The
 * columns are scaled to unit length and decomposed as U S Vᵀ. A singular value that is lost in the error of the
 * differences marks a direction in which the data say nothing, and the inverse is taken over the other directions. */
#include "src/study/search/inference.h"

#include "src/study/search/jacobian.h"
#include "src/study/student.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>

static const double LEAST_SINGULAR_VALUE = 1e-7;

/* A parameter is confounded if it has more than this part in such a direction. */
static const double LEAST_PART = 1e-3;

typedef struct {
    gsl_matrix_view jacobian, directions;
    gsl_vector_view singular_values;
    double *norms;
} Decomposition;

static void decompose(const FitProblem *problem, const Estimate *best, Decomposition *parts, Arena *arena)
{
    gsl_matrix *matrix = &parts->jacobian.matrix;
    const size_t inputs = problem->space.count;
    for (size_t i = 0; i < problem->data.count; i++) {
        gsl_vector_view row = gsl_matrix_row(matrix, i);
        gsl_vector_scale(&row.vector, residual_precision(&problem->data, i, best->predictions[i]));
    }
    parts->norms = NEW_ARRAY(arena, double, inputs);
    for (size_t i = 0; i < inputs; i++) {
        gsl_vector_view column = gsl_matrix_column(matrix, i);
        const double norm = gsl_blas_dnrm2(&column.vector);
        if (isfinite(norm) && isfinite(1 / norm))
            gsl_vector_scale(&column.vector, 1 / (parts->norms[i] = norm));
        else
            gsl_vector_set_zero(&column.vector);
    }
    parts->directions = gsl_matrix_view_array(NEW_ARRAY(arena, double, inputs *inputs), inputs, inputs);
    parts->singular_values = gsl_vector_view_array(NEW_ARRAY(arena, double, inputs), inputs);
    gsl_vector_view work = gsl_vector_view_array(NEW_ARRAY(arena, double, inputs), inputs);
    gsl_linalg_SV_decomp(matrix, &parts->directions.matrix, &parts->singular_values.vector, &work.vector);
}

static size_t rank_of(const Decomposition *parts)
{
    size_t rank = 0;
    while (rank < parts->singular_values.vector.size && parts->singular_values.vector.data[rank] > LEAST_SINGULAR_VALUE)
        rank++;
    return rank;
}

static Identifiability identifiability_of(const Decomposition *parts, size_t rank, size_t parameter)
{
    if (parts->norms[parameter] == 0)
        return PARAMETER_INERT;
    for (size_t k = rank; k < parts->directions.matrix.size2; k++)
        if (fabs(gsl_matrix_get(&parts->directions.matrix, parameter, k)) > LEAST_PART)
            return PARAMETER_CONFOUNDED;
    return PARAMETER_DETERMINED;
}

/* Returns an element of the inverse of JᵀJ for the scaled columns. */
static double inverse_at(const Decomposition *parts, size_t rank, size_t a, size_t b)
{
    const gsl_matrix *directions = &parts->directions.matrix;
    double sum = 0;
    for (size_t k = 0; k < rank; k++)
        sum += gsl_matrix_get(directions, a, k) * gsl_matrix_get(directions, b, k) /
               pow(parts->singular_values.vector.data[k], 2);
    return sum;
}

static void find_errors(Inference *inference, const Decomposition *parts, size_t rank)
{
    const size_t inputs = parts->directions.matrix.size1;
    for (size_t a = 0; a < inputs; a++)
        inference->identifiability[a] = identifiability_of(parts, rank, a);
    for (size_t a = 0; a < inputs; a++) {
        if (inference->identifiability[a] != PARAMETER_DETERMINED)
            continue;
        const double own = inverse_at(parts, rank, a, a);
        inference->errors[a] = sqrt(inference->variance * own) / parts->norms[a];
        inference->margins[a] = inference->freedom ? student_factor(inference->freedom) * inference->errors[a] : NAN;
        for (size_t b = 0; b < inputs; b++)
            if (inference->identifiability[b] == PARAMETER_DETERMINED)
                inference->correlations[a * inputs + b] =
                    a == b ? 1 : inverse_at(parts, rank, a, b) / sqrt(own * inverse_at(parts, rank, b, b));
    }
}

static double *unknown_numbers(Arena *arena, size_t count)
{
    double *numbers = NEW_ARRAY(arena, double, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = NAN;
    return numbers;
}

Inference inference_at(const FitProblem *problem, Oracle oracle, Estimate *best, Arena *arena)
{
    const Observations *data = &problem->data;
    const size_t inputs = problem->space.count, rows = data->count > inputs ? data->count : inputs;
    Inference inference = {.variance = NAN,
                           .identifiability = NEW_ARRAY(arena, Identifiability, inputs),
                           .errors = unknown_numbers(arena, inputs),
                           .margins = unknown_numbers(arena, inputs),
                           .correlations = unknown_numbers(arena, inputs * inputs)};
    double squares = 0;
    for (size_t i = 0; i < data->count; i++) {
        inference.observations += data->items[i].scale > 0;
        squares += pow(residual_standardised(data, i, best->predictions[i]), 2);
    }
    Decomposition parts = {.jacobian = gsl_matrix_view_array(NEW_ARRAY(arena, double, rows *inputs), rows, inputs)};
    gsl_matrix_view observed = gsl_matrix_submatrix(&parts.jacobian.matrix, 0, 0, data->count, inputs);
    inference.has_jacobian = jacobian_compute(jacobian_new(problem, true, arena), oracle, best, NULL, &observed.matrix);
    if (!inference.has_jacobian)
        return inference;
    decompose(problem, best, &parts, arena);
    const size_t rank = rank_of(&parts);
    inference.freedom = inference.observations > rank ? inference.observations - rank : 0;
    inference.variance = inference.freedom ? squares / (double)inference.freedom : NAN;
    find_errors(&inference, &parts, rank);
    /* The truth may lie anywhere on the estimate's stair, and a uniform number has a variance of its width² over 12. */
    for (size_t i = 0; i < inputs; i++) {
        inference.errors[i] = best->steps[i].stair > 0 ? hypot(inference.errors[i], best->steps[i].stair / sqrt(12))
                                                       : inference.errors[i];
        inference.margins[i] += best->steps[i].stair / 2;
    }
    return inference;
}

bool inference_admits(const Inference *inference, const Estimate *best, double squares)
{
    if (!inference->freedom || inference->freedom == inference->observations)
        return false;
    const double freedom = (double)inference->freedom, rank = (double)inference->observations - freedom;
    const double ratio = (squares / best->squares - 1) * freedom / rank;
    return !(ratio > 0) || gsl_cdf_fdist_P(fmin(ratio, 1e100), rank, freedom) <= CONFIDENCE_LEVEL;
}
