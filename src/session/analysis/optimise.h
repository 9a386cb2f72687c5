/* Searches for the values of a model's free parameters that give the best outcome at the last step. */
#ifndef IMITAK_SESSION_ANALYSIS_OPTIMISE_H
#define IMITAK_SESSION_ANALYSIS_OPTIMISE_H

#include "src/session/analysis/request.h"

typedef struct {
    AnalysisRequest common;
    Override objective;
    bool maximises;
    VEC(Override) conditions; /* Each is a comparison, or several that are joined by AND. */
} OptimiseRequest;

/* Returns whether the results were written. If no point meets the conditions, they show the nearest, and the job has an
 * error. */
bool optimise_job(Job *job, const OptimiseRequest *request);

#endif
