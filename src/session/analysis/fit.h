/* Estimates a model's free parameters from observations, and reports how far the estimates can be trusted. */
#ifndef IMITAK_SESSION_ANALYSIS_FIT_H
#define IMITAK_SESSION_ANALYSIS_FIT_H

#include "src/session/analysis/request.h"
#include "src/study/search/residuals.h"

/* The manual states this limit, which is on the observations times the free parameters. */
enum { MAX_JACOBIAN_ELEMENTS = 5000000 };

/* A match pairs an expression of the model with a series in a file. */
typedef struct {
    Override expression;
    const char *file; /* The path starts from the working folder. */

    /* This is the title of the series. If the file has no such title, the text after its last colon is taken for the
     * title of the times. */
    const char *title;
    double weight; /* It multiplies the squared residuals, and is not negative. */
} Match;

/* No free parameter may be discrete. */
typedef struct {
    AnalysisRequest common;
    VEC(Match) matches; /* At least one has some weight. */
    ErrorKind errors;
    size_t starts;          /* With 0 the search decides. */
    const char *times_hint; /* It tells the user, in the words of the front end, how to name the times of a series. */
} FitRequest;

/* Returns whether the results were written. */
bool fit_job(Job *job, const FitRequest *request);

#endif
