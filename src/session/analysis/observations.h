/* Reads the series of a fit, and keeps those of their points that the run covers. */
#ifndef IMITAK_SESSION_ANALYSIS_OBSERVATIONS_H
#define IMITAK_SESSION_ANALYSIS_OBSERVATIONS_H

#include "src/session/analysis/answer.h"
#include "src/session/analysis/fit.h"

typedef struct {
    Observations all;     /* Those of one match follow those of another. */
    Observations *series; /* Each match has its part of them, in the order of time. */
} FitData;

/* Also gives the analysis an outcome for each match, and an output for each observation. Returns false after an error.
 */
bool observations_read(Analysis *analysis, const FitRequest *request, FitData *data);

/* Returns the number of a match's first observation. */
static inline size_t observations_offset(const FitData *data, size_t match)
{
    return (size_t)(data->series[match].items - data->all.items);
}

#endif
