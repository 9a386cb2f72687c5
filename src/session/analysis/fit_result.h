/* What a fit has found, and the three ways in which that is reported. */
#ifndef IMITAK_SESSION_ANALYSIS_FIT_RESULT_H
#define IMITAK_SESSION_ANALYSIS_FIT_RESULT_H

#include "src/session/analysis/observations.h"
#include "src/study/search/goodness.h"
#include "src/study/search/inference.h"
#include "src/study/search/multistart.h"

typedef struct {
    const FitRequest *request;
    FitData data;
    Minima minima;
    const Estimate *best;
    Inference inference;
    Goodness *goodness; /* Each match has one. */
} FitResult;

/* The first begins the section. Each is defined in the file of its name. */
void fit_tables(Analysis *analysis, const FitResult *fit);
void fit_charts(Analysis *analysis, const FitResult *fit);
void fit_cautions(Analysis *analysis, const FitResult *fit);

#endif
