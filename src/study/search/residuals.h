/* Measures how far a model's predictions are from observations. Each kind of error has the residual whose squares add
 * up to its deviance, so that least squares gives the estimates of maximum likelihood. */
#ifndef IMITAK_STUDY_SEARCH_RESIDUALS_H
#define IMITAK_STUDY_SEARCH_RESIDUALS_H

#include <stddef.h>

typedef enum {
    ERRORS_ABSOLUTE, /* The residual is the prediction less the observation. */
    ERRORS_RELATIVE, /* It is the logarithm of their ratio. No observation may be 0. */
    ERRORS_POISSON,  /* It is the signed root of Poisson's deviance. No observation may be negative. */
} ErrorKind;

typedef struct {
    double time, value;
    double scale;  /* Its residual is multiplied by this, which is the square root of its weight. */
    size_t series; /* The observations of one series follow one another. */
} Observation;

typedef struct {
    const Observation *items;
    size_t count;
    ErrorKind errors;
} Observations;

/* Returns a weighted residual. It is NaN if the prediction makes the observation impossible, as 0 does a count of 3. */
double residual_of(const Observations *data, size_t i, double prediction);

/* Returns the derivative of that residual by the prediction. */
double residual_slope(const Observations *data, size_t i, double prediction);

/* Returns the inverse of the standard deviation that an observation has, apart from a factor that is common to all. */
double residual_precision(const Observations *data, size_t i, double prediction);

/* Returns the residual whose mean square estimates the square of that factor. For counts it is Pearson's. */
double residual_standardised(const Observations *data, size_t i, double prediction);

/* A pattern shows in the residuals at lags up to this, or to a quarter of their count. */
enum { LONGEST_LAG = 20 };

/* Fills in the correlation of each standardised residual with those 1, 2... places before it in its series. Returns the
 * number of the lags, which is from 1 to LONGEST_LAG. */
size_t residuals_correlate(const Observations *data, const double *predictions, double correlations[LONGEST_LAG]);

/* Adds up the squared residuals of the observations up to a time. It returns infinity for an impossible prediction at
 * any time, and for a sum too large to compute with. */
double residuals_squares(const Observations *data, const double *predictions, double until);

#endif
