/* Descends from one point to a local minimum of the squares, with GSL's trust-region solver. */
#ifndef IMITAK_STUDY_SEARCH_LEAST_SQUARES_H
#define IMITAK_STUDY_SEARCH_LEAST_SQUARES_H

#include "src/study/search/estimate.h"

typedef struct {
    double until; /* Only the observations up to this time count. */
    size_t iterations;
    double tolerance; /* It has converged when two steps in a row lower the squares by less than this share, or one by
                         far less. */

    bool is_central;   /* Its Jacobians come from central differences. */
    bool accelerates;  /* It uses geodesic acceleration, which costs a run a step, and follows a curved valley in far
                          fewer. */
    const bool *fixed; /* The parameters that this marks do not move. It may be NULL. */
} DescentOptions;

/* The estimate must have finite squares, and is left at the last point that was accepted. Returns false if the oracle
 * ended the search. */
bool least_squares_descend(const FitProblem *problem, Oracle oracle, DescentOptions options, Estimate *estimate);

#endif
