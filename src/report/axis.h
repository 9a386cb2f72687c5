/* Limits and ticks at round numbers, for every format that draws. */
#ifndef IMITAK_REPORT_AXIS_H
#define IMITAK_REPORT_AXIS_H

#include "runtime/base/number.h"
#include "src/report/chart.h"

typedef struct {
    double low, high; /* low < high, and their difference is finite */
    double first, step;
    int ticks;
    int exponent; /* labels are in units of this power of ten */
} Axis;

/* An axis that ends where the data do, with at most `most` intervals between ticks. */
Axis axis_across(Range data, int most);

/* Fills one axis for each of `count` scales of the chart, from `first`. They have ticks at both ends, and equally many,
 * so that one grid serves them all. The number of intervals is a divisor of `rows`, unless that is 0. */
void axis_fit_scales(const Chart *chart, size_t first, size_t count, int rows, Axis *axes);

double axis_tick(const Axis *axis, int tick);

/* In the axis's units, and with the unit written out, as in 2.5e9. */
NumberText axis_label(const Axis *axis, int tick);
NumberText axis_full_label(const Axis *axis, int tick);

/* Where the value lies: 0 at the low end, and 1 at the high. */
double axis_share(const Axis *axis, double value);

#endif
