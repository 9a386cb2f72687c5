#include "src/session/study/operands.h"

#include <math.h>

/* These are shares of the largest operand. The first leaves room for terms that cancel within an equation. The errors
 * of a level may all have one sign, so the second is added for every step. */
static const double BASE_ROUNDING = 3e-14, STEP_ROUNDING = 2e-16;

/* Larger numbers have so few binary places that they are often whole by accident. */
static const double LARGEST_COUNT = 0x1p44;

static double magnitude(Statistics of)
{
    return fmax(fabs(of.min), fabs(of.max));
}

/* Whole numbers are taken to be counts, which are exact. */
double operands_rounding(const OperandSizes *operands, Statistics of, size_t row, size_t column)
{
    double size = magnitude(of);
    if (operands->baseline)
        size += magnitude(accumulator_statistics(operands->baseline, row, column));
    if (size < LARGEST_COUNT && of.min == trunc(of.min) && of.max == trunc(of.max))
        return 0;
    return size * (BASE_ROUNDING + STEP_ROUNDING * (double)operands->steps);
}

/* The mean of exact values has the rounding of its own sum. */
double operands_clean_mean(const OperandSizes *operands, Statistics of, size_t row, size_t column)
{
    const bool is_zero = fabs(of.mean) < BASE_ROUNDING * magnitude(of) ||
                         is_only_rounding(of, operands_rounding(operands, of, row, column));
    return is_zero ? 0 : of.mean;
}

double operands_relative_difference(const OperandSizes *operands, Statistics of, size_t row, size_t column)
{
    const double baseline = accumulator_statistics(operands->baseline, row, column).mean;
    const double share = fabs(of.mean) / (fabs(baseline) + fabs(baseline + of.mean));
    return isnan(share) ? 0 : share;
}
