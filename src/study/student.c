#include "src/study/student.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

double student_factor(uint64_t freedom)
{
    return gsl_cdf_tdist_Pinv((1 + CONFIDENCE_LEVEL) / 2, (double)freedom);
}

double student_margin(const double *values, const double *paired, size_t stride, uint64_t count)
{
    double mean = 0, squares = 0;
    for (uint64_t i = 0; i < count; i++) {
        const double value = values[i * stride] - (paired ? paired[i * stride] : 0), change = value - mean;
        mean += change / (double)(i + 1);
        squares += change * (value - mean);
    }
    return student_factor(count - 1) * sqrt(squares / (double)(count - 1) / (double)count);
}
