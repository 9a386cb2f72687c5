/* A problem of least squares, and a point of it with all that is known there. */
#ifndef IMITAK_STUDY_SEARCH_ESTIMATE_H
#define IMITAK_STUDY_SEARCH_ESTIMATE_H

#include "src/study/search/oracle.h"
#include "src/study/search/residuals.h"
#include "src/study/search/space.h"

/* The oracle's outputs are the predictions, one for each observation. Every parameter is continuous. */
typedef struct {
    SearchSpace space;
    Observations data;
    bool is_rough; /* The model is random or has events, so only large differences show its slopes. */
} FitProblem;

/* This is what earlier derivatives have shown about the difference that suits a parameter. It starts as zeros. */
typedef struct {
    double least_size; /* The difference is a small share of the parameter's size, or of this if it is greater. */

    /* Unless this is 0, a small difference has moved nothing, as happens to a time that is rounded to a step. This one
     * is taken in its place. */
    double coarse;
    double stair; /* If it is known, this is the width of the span around the value in which nothing changes. */
} DifferenceStep;

typedef struct {
    double *values, *predictions;
    double squares; /* This is the sum of the squared residuals. If it is infinite, the predictions mean nothing. */
    DifferenceStep *steps;
    bool converged;
} Estimate;

Estimate estimate_new(const FitProblem *problem, Arena *arena);
void estimate_copy(const FitProblem *problem, Estimate *to, const Estimate *from);

/* Computes the predictions and the squares at the estimate's values. Returns false if the search must end. */
bool estimate_evaluate(const FitProblem *problem, Oracle oracle, Estimate *estimate);

#endif
