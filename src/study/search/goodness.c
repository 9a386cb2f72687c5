#include "src/study/search/goodness.h"

#include <math.h>

static void measure_residuals(const Observations *series, const double *predictions, Goodness *goodness)
{
    double squares = 0, correlations[LONGEST_LAG];
    for (size_t i = 0; i < series->count; i++)
        squares += pow(residual_standardised(series, i, predictions[i]), 2);
    goodness->spread = sqrt(squares / (double)series->count);
    const size_t lags = residuals_correlate(series, predictions, correlations);
    goodness->autocorrelation = correlations[0];
    for (size_t i = 1; i < lags; i++)
        goodness->recurrence = fmax(goodness->recurrence, correlations[i]);
}

Goodness goodness_of(const Observations *series, const double *predictions)
{
    const double count = (double)series->count;
    double observed_mean = 0, mean_error = 0;
    for (size_t i = 0; i < series->count; i++) {
        observed_mean += (series->items[i].value - observed_mean) / (double)(i + 1);
        mean_error += (predictions[i] - series->items[i].value) / count;
    }
    double squared_error = 0, observed_variance = 0, predicted_variance = 0;
    for (size_t i = 0; i < series->count; i++) {
        squared_error += pow(predictions[i] - series->items[i].value, 2) / count;
        observed_variance += pow(series->items[i].value - observed_mean, 2) / count;
        predicted_variance += pow(predictions[i] - observed_mean - mean_error, 2) / count;
    }
    Goodness goodness = {sqrt(squared_error), 1 - squared_error / observed_variance,
                         mean_error * mean_error / squared_error,
                         .variance = pow(sqrt(predicted_variance) - sqrt(observed_variance), 2) / squared_error};
    goodness.covariance = squared_error > 0 ? fmax(0, 1 - goodness.bias - goodness.variance) : NAN;
    measure_residuals(series, predictions, &goodness);
    return goodness;
}
