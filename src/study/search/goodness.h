/* Measures how well one series is fitted. */
#ifndef IMITAK_STUDY_SEARCH_GOODNESS_H
#define IMITAK_STUDY_SEARCH_GOODNESS_H

#include "src/study/search/residuals.h"

/* A measure that has no value, as R² has none for constant data, is not finite. */
typedef struct {
    /* These are in the units of the data, whatever the weight and the kind of error. */
    double rmse, r_squared;

    /* Theil's shares of the mean squared error are due to unequal means, unequal spreads and imperfect correlation. */
    double bias, variance, covariance;

    /* These describe the residuals that the fit has used: their root mean square, the correlation of each with the
     * next, and the greatest correlation with a later one, which shows a cycle. */
    double spread, autocorrelation, recurrence;
} Goodness;

Goodness goodness_of(const Observations *series, const double *predictions);

#endif
