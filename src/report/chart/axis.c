/* A step is 1, 2, 2.5 or 5 times a power of ten. For the scales of a chart, each likely number of intervals is tried.
 * The winner wastes the least height and gives fixed limits the shortest labels. */
#include "src/report/chart/axis.h"

#include "runtime/base/memory.h"

#include <string.h>

/* Steps are kept well inside the range of doubles, and well above their precision. */
#define LARGEST 1e300
#define SMALLEST 1e-300
#define RESOLUTION 1e-12
#define TOLERANCE 1e-9

static const double round_steps[] = {1, 2, 2.5, 5};

/* Returns the nth round number, where the 0th is 1. */
static double round_step(int n)
{
    const int count = COUNT_OF(round_steps);
    const int place = (n % count + count) % count, exponent = (n - place) / count;
    return round_steps[place] * pow(10, exponent);
}

static int first_step_reaching(double least)
{
    int n = (int)COUNT_OF(round_steps) * (int)floor(log10(least));
    while (round_step(n) < least * (1 - TOLERANCE))
        n++;
    return n;
}

static bool is_flat(Range range)
{
    return range.high - range.low <= fmax(SMALLEST, RESOLUTION * fabs(range.high));
}

static Range bounded(Range range)
{
    if (range.low > range.high)
        return (Range){0, 1};
    return (Range){fmin(fmax(range.low, -LARGEST), LARGEST), fmin(fmax(range.high, -LARGEST), LARGEST)};
}

static double magnitude(double value)
{
    return fabs(value) > SMALLEST ? fabs(value) : 1;
}

static ChartAxis with_exponent(ChartAxis axis)
{
    const double largest = fmax(fabs(axis.low), fabs(axis.high));
    if (largest >= 1e9 || largest < 1e-3)
        axis.exponent = 3 * (int)floor(log10(largest) / 3 + TOLERANCE);
    return axis;
}

ChartAxis axis_across(Range data, int most)
{
    data = bounded(data);
    if (is_flat(data))
        data.high = data.low + fmax(1, 1e3 * RESOLUTION * fabs(data.low));
    int n = first_step_reaching((data.high - data.low) / most);
    /* Times are read more easily in 5s than in 2.5s. */
    if (round_step(n) < 10 && (n % 4 + 4) % 4 == 2)
        n++;
    const double step = round_step(n), first = ceil(data.low / step - TOLERANCE),
                 last = floor(data.high / step + TOLERANCE);
    return with_exponent((ChartAxis){data.low, data.high, first * step, step, (int)(last - first) + 1, 0});
}

/* Returns the range that an axis has to hold. Zero is taken in where that costs little, since heights are then
 * comparable. */
static Range range_to_show(Range data, Scale fixed)
{
    Range range = bounded(data);
    if (is_flat(range))
        range = range.low < -SMALLEST ? (Range){2 * range.low, 0} : (Range){0, 2 * magnitude(range.high)};
    else if (range.low > 0 && range.low < range.high / 3)
        range.low = 0;
    else if (range.high < 0 && range.high > range.low / 3)
        range.high = 0;
    range = bounded((Range){fmin(range.low, range.high), range.high});
    if (!isnan(fixed.low))
        range.low = fmin(fmax(fixed.low, -LARGEST), LARGEST);
    if (!isnan(fixed.high))
        range.high = fmin(fmax(fixed.high, -LARGEST), LARGEST);
    if (!is_flat(range))
        return range;
    return isnan(fixed.low) ? (Range){range.high - magnitude(range.high), range.high}
                            : (Range){range.low, range.low + magnitude(range.low)};
}

static ChartAxis fit(Range range, Scale fixed, int intervals)
{
    const double least = (range.high - range.low) / intervals;
    if (!isnan(fixed.low) && !isnan(fixed.high))
        return with_exponent((ChartAxis){range.low, range.high, range.low, least, intervals + 1, 0});
    for (int n = first_step_reaching(least);; n++) {
        const double step = round_step(n), span = step * intervals;
        double low = floor(range.low / step + TOLERANCE) * step;
        if (!isnan(fixed.low))
            low = range.low;
        else if (!isnan(fixed.high) || range.high == 0)
            low = range.high - span;
        if (low + span >= range.high - step * 1e-3)
            return with_exponent((ChartAxis){low, fmax(low + span, range.high), low, step, intervals + 1, 0});
    }
}

static int significant_digits(double value)
{
    const double leading = value / pow(10, floor(log10(value)));
    int digits = 1;
    while (digits < 6 && fabs(remainder(leading * pow(10, digits - 1), 1)) > 1e-6)
        digits++;
    return digits;
}

static double fit_all(const Chart *chart, size_t first, size_t count, int intervals, ChartAxis *axes)
{
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        const Scale fixed = first + i < chart->scales.count ? chart->scales.items[first + i] : (Scale){NAN, NAN};
        const Range range = range_to_show(chart_y_range(chart, first + i), fixed);
        axes[i] = fit(range, fixed, intervals);
        const double waste = 1 - (range.high - range.low) / (axes[i].high - axes[i].low);
        const bool is_round = round_step(first_step_reaching(axes[i].step)) <= axes[i].step * (1 + TOLERANCE);
        cost += waste + 0.08 * pow(significant_digits(axes[i].step) - 1, 2) + (is_round ? 0 : 0.05);
    }
    return cost;
}

void axis_fit_scales(const Chart *chart, size_t first, size_t count, int rows, ChartAxis *axes)
{
    static const int choices[] = {5, 4, 6, 8, 7};
    int best = choices[0];
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const double cost = rows % choices[i] ? INFINITY : fit_all(chart, first, count, choices[i], axes);
        if (cost < least - 0.02) {
            least = cost;
            best = choices[i];
        }
    }
    fit_all(chart, first, count, best, axes);
}

double axis_tick(const ChartAxis *axis, int tick)
{
    const double value = axis->first + tick * axis->step;
    return fabs(value) < axis->step * TOLERANCE ? 0 : value;
}

NumberText axis_label(const ChartAxis *axis, int tick)
{
    const double unit = pow(10, axis->exponent);
    const int decimals = (int)fmin(fmax(0, 2 - floor(log10(axis->step / unit))), 15);
    const double shift = pow(10, decimals), value = round(axis_tick(axis, tick) / unit * shift) / shift;
    return number_exact(value);
}

NumberText axis_full_label(const ChartAxis *axis, int tick)
{
    NumberText label = axis_label(axis, tick);
    const size_t length = strlen(label.text);
    if (axis->exponent != 0 && strcmp(label.text, "0") != 0)
        snprintf(label.text + length, sizeof label.text - length, "e%d", axis->exponent);
    return label;
}

double axis_fraction(const ChartAxis *axis, double value)
{
    return (fmin(fmax(value, -4 * LARGEST), 4 * LARGEST) - axis->low) / (axis->high - axis->low);
}
