/* The limits and ticks of one axis of a chart, at round numbers. Plain text and SVG share them. */
#ifndef IMITAK_REPORT_CHART_AXIS_H
#define IMITAK_REPORT_CHART_AXIS_H

#include "runtime/base/number.h"
#include "src/report/chart/chart.h"

typedef struct {
    double low, high; /* Always low < high, and their difference is finite. */
    /* Tick i is at first + i * step. */
    double first, step;
    int ticks;
    int exponent; /* Labels are in units of this power of ten. */
} ChartAxis;

/* Returns an axis that ends where the data do, with at most `most` intervals between ticks. */
ChartAxis axis_across(Range data, int most);

/* These do the same for a chart's x, and for the lengths of its bars where those lie in rows. A histogram gets ticks on
 * the edges of its bins. Whole numbers get whole ticks, unless they are times. */
ChartAxis axis_along_x(const Chart *chart, Range data, int most);
ChartAxis axis_along_bars(const Chart *chart, Range data, int most);

/* Fills one axis for each of `count` scales of the chart, from `first`. They have ticks at both ends, and equally many,
 * so that one grid serves them all. The number of intervals is a divisor of `rows`, unless that is 0. A scale of
 * whole numbers gets whole ticks, unless both its limits are fixed. */
void axis_fit_scales(const Chart *chart, size_t first, size_t count, int rows, ChartAxis *axes);

double axis_tick(const ChartAxis *axis, int tick);

/* The first label is in units of the axis's power of ten. The second has that power written out, as in 2.5e9. */
NumberText axis_label(const ChartAxis *axis, int tick);
NumberText axis_full_label(const ChartAxis *axis, int tick);

/* Returns where the value lies: 0 at the low end, and 1 at the high. */
double axis_fraction(const ChartAxis *axis, double value);

#endif
