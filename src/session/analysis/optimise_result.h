/* What an optimisation has found, and the ways in which that is reported. */
#ifndef IMITAK_SESSION_ANALYSIS_OPTIMISE_RESULT_H
#define IMITAK_SESSION_ANALYSIS_OPTIMISE_RESULT_H

#include "src/session/analysis/conditions.h"
#include "src/session/analysis/optimise.h"
#include "src/study/search/optimiser.h"

typedef struct {
    const OptimiseRequest *request;
    Conditions conditions;
    Optimum optimum;

    /* These are the outputs at the best point. If it `was_measured_again`, they are means over fresh replications, and
     * have the half-widths of their intervals. Each condition then also has that of the difference of its sides. */
    const double *outputs;
    bool was_measured_again;
    double *margins, *condition_margins;

    /* These are the outputs at the model's own values, over the same replications, or NULL if they are not known. The
     * margin is that of the objective's difference from there. */
    const double *before;
    double gain_margin;
} OptimiseResult;

static inline bool optimise_result_is_feasible(const OptimiseResult *result)
{
    return result->optimum.best.rank.violation == 0;
}

/* The first begins the section. Each is defined in the file of its name. */
void optimise_report(Analysis *analysis, const OptimiseResult *result);
void optimise_cautions(Analysis *analysis, const OptimiseResult *result);

#endif
