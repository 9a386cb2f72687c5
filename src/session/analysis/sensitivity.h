/* Ranks a model's parameters by their effect on an outcome at the last step. */
#ifndef IMITAK_SESSION_ANALYSIS_SENSITIVITY_H
#define IMITAK_SESSION_ANALYSIS_SENSITIVITY_H

#include "src/session/analysis/request.h"

/* The manual states these limits. */
enum { MAX_MOVED_NUMBERS = 20000, FEWEST_SOBOL_SAMPLES = 32, MAX_SOBOL_SAMPLES = 1000000000 };

/* A chart of more rows than this could not be read. */
enum { MOST_RANKED_ROWS = 25 };

typedef struct {
    AnalysisRequest common;
    Override outcome;
    double share;     /* Each constant moves by this share of its value either way, which is above 0 and at most 1. */
    uint64_t samples; /* Sobol's indices come from so many base samples. With 0 there is a default. */
} SensitivityRequest;

/* Both return whether the results were written. The first takes no free parameters, and moves every constant in turn.
 * The second needs some, and makes one replication of each point. */
bool one_at_a_time_job(Job *job, const SensitivityRequest *request);
bool variance_shares_job(Job *job, const SensitivityRequest *request);

#endif
