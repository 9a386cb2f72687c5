#include "src/study/search/residuals.h"

#include <gsl/gsl_sf_log.h>
#include <math.h>
#include <string.h>

static const double LARGEST_SUM = 1e250;

/* The deviance is 2(y ln(y/m) - y + m). Where m is near y it is taken from ln(1+t) - t, which does not cancel. */
static double poisson_residual(double count, double mean)
{
    if (count == 0)
        return sqrt(2 * fabs(mean));
    if (mean <= 0)
        return NAN;
    const double excess = (mean - count) / count;
    const double half = fabs(excess) < 0.5 ? -gsl_sf_log_1plusx_mx(excess) : excess - log(mean / count);
    return copysign(sqrt(2 * count * half), excess);
}

double residual_of(const Observations *data, size_t i, double prediction)
{
    const Observation *observed = &data->items[i];
    if (observed->scale == 0)
        return 0;
    if (data->errors == ERRORS_ABSOLUTE)
        return observed->scale * (prediction - observed->value);
    if (data->errors == ERRORS_POISSON)
        return observed->scale * poisson_residual(observed->value, prediction);
    return prediction / observed->value > 0 ? observed->scale * log(prediction / observed->value) : NAN;
}

double residual_slope(const Observations *data, size_t i, double prediction)
{
    const Observation *observed = &data->items[i];
    if (data->errors != ERRORS_POISSON || observed->scale == 0 || prediction == observed->value)
        return residual_precision(data, i, prediction);
    const double half_slope =
        observed->value == 0 ? copysign(1, prediction) : (prediction - observed->value) / prediction;
    return observed->scale * half_slope / poisson_residual(observed->value, prediction);
}

double residual_precision(const Observations *data, size_t i, double prediction)
{
    const double scale = data->items[i].scale;
    if (data->errors == ERRORS_ABSOLUTE || scale == 0)
        return scale;
    if (data->errors == ERRORS_RELATIVE)
        return scale / prediction;
    return prediction > 0 ? scale / sqrt(prediction) : 0;
}

double residual_standardised(const Observations *data, size_t i, double prediction)
{
    if (data->errors != ERRORS_POISSON || data->items[i].scale == 0)
        return residual_of(data, i, prediction);
    return residual_precision(data, i, prediction) * (prediction - data->items[i].value);
}

double residuals_squares(const Observations *data, const double *predictions, double until)
{
    double sum = 0, whole = 0;
    for (size_t i = 0; i < data->count; i++) {
        const double residual = residual_of(data, i, predictions[i]);
        whole += residual * residual;
        sum += data->items[i].time <= until ? residual * residual : 0;
    }
    return whole < LARGEST_SUM ? sum : INFINITY;
}

size_t residuals_correlate(const Observations *data, const double *predictions, double correlations[LONGEST_LAG])
{
    const size_t lags = (size_t)fmax(1, fmin(LONGEST_LAG, (double)data->count / 4));
    double squares = 0, recent[LONGEST_LAG] = {0};
    memset(correlations, 0, lags * sizeof *correlations);
    for (size_t i = 0; i < data->count; i++) {
        const double residual = residual_standardised(data, i, predictions[i]);
        squares += residual * residual;
        for (size_t lag = 1; lag <= lags && lag <= i && data->items[i - lag].series == data->items[i].series; lag++)
            correlations[lag - 1] += residual * recent[(i - lag) % LONGEST_LAG];
        recent[i % LONGEST_LAG] = residual;
    }
    for (size_t i = 0; i < lags && squares > 0; i++)
        correlations[i] /= squares;
    return lags;
}
