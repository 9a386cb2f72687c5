/* The derivatives of the predictions by the parameters, from finite differences. All the runs for them are asked for
 * together, and none leaves the bounds. */
#ifndef IMITAK_STUDY_SEARCH_JACOBIAN_H
#define IMITAK_STUDY_SEARCH_JACOBIAN_H

#include "src/study/search/estimate.h"

#include <gsl/gsl_matrix.h>

typedef struct Jacobian Jacobian;

/* Central differences cost twice as much as forward ones, and are a hundred times as exact. */
Jacobian *jacobian_new(const FitProblem *problem, bool central, Arena *arena);

/* Fills a matrix with a row for each observation and a column for each parameter, and brings the estimate's steps up to
 * date. A column is zero if its parameter is marked in `fixed`, which may be NULL, or if the runs for it fail. Returns
 * false if the search must end. */
bool jacobian_compute(Jacobian *jacobian, Oracle oracle, Estimate *at, const bool *fixed, gsl_matrix *matrix);

#endif
