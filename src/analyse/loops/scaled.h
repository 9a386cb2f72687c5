/* The product of the scores round a long loop may be far outside the range of a double, though its share is not. A
 * scaled number has an exponent of its own. Scaling is exact, so it gives the same digits as a double would. */
#ifndef IMITAK_ANALYSE_LOOPS_SCALED_H
#define IMITAK_ANALYSE_LOOPS_SCALED_H

#include <math.h>

/* It stands for fraction * 2^exponent. */
typedef struct {
    double fraction;
    int exponent;
} Scaled;

static inline Scaled scaled_new(double fraction, int exponent)
{
    int shift = 0;
    if (fabs(fraction) > 0x1p400 || (fabs(fraction) < 0x1p-400 && fraction != 0))
        fraction = frexp(fraction, &shift);
    return (Scaled){fraction, exponent + shift};
}

static inline Scaled scaled_product(Scaled a, Scaled b)
{
    return scaled_new(a.fraction * b.fraction, a.exponent + b.exponent);
}

static inline double scaled_value(Scaled a)
{
    return a.exponent ? ldexp(a.fraction, a.exponent) : a.fraction;
}

static inline Scaled scaled_sum(Scaled a, Scaled b)
{
    if (a.fraction == 0 || b.fraction == 0)
        return a.fraction == 0 ? b : a;
    const Scaled high = a.exponent > b.exponent ? a : b, low = a.exponent > b.exponent ? b : a;
    return scaled_new(high.fraction + scaled_value((Scaled){low.fraction, low.exponent - high.exponent}),
                      high.exponent);
}

/* Returns 0 if the divisor is 0. */
static inline double scaled_ratio(Scaled a, Scaled b)
{
    return b.fraction == 0 ? 0 : scaled_value((Scaled){a.fraction / b.fraction, a.exponent - b.exponent});
}

#endif
