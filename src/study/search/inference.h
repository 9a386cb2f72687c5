/* Says how exact the estimates of a fit are, from the model's linear approximation at them. */
#ifndef IMITAK_STUDY_SEARCH_INFERENCE_H
#define IMITAK_STUDY_SEARCH_INFERENCE_H

#include "src/study/search/estimate.h"

typedef enum {
    PARAMETER_DETERMINED,
    PARAMETER_INERT,      /* No prediction moves with it. */
    PARAMETER_CONFOUNDED, /* A change of others can undo its effect. */
} Identifiability;

/* A number that cannot be known is NaN. */
typedef struct {
    bool has_jacobian;   /* If this is false, the search was ended before anything but the counts could be found. */
    size_t observations; /* This counts those that have some weight. */
    size_t freedom;      /* These are the degrees of freedom of the residuals. */
    double variance;     /* This is that of a residual. */

    Identifiability *identifiability;
    double *errors;       /* Each parameter has its standard error. */
    double *margins;      /* Each has the half-width of its 95% interval. */
    double *correlations; /* This matrix has a row for each parameter. */
} Inference;

Inference inference_at(const FitProblem *problem, Oracle oracle, Estimate *best, Arena *arena);

/* Tells whether a point with these squares lies within the joint 95% confidence region. */
bool inference_admits(const Inference *inference, const Estimate *best, double squares);

#endif
