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

static bool is_multiple(double value, double unit)
{
    return fabs(remainder(value / unit, 1)) < 1e-6;
}

static bool is_whole(double value)
{
    return value == floor(value);
}

static bool has_whole_xs(const Chart *chart)
{
    for (size_t i = 0; i < chart->lines.count; i++) {
        const Series *series = &chart->lines.items[i]->values;
        for (const Point *point = series->points.items; point < VEC_END(series->points); point++)
            if (!is_whole(point->x))
                return false;
    }
    return true;
}

static bool has_whole_ys(const Series *series)
{
    for (const Point *point = series->points.items; point < VEC_END(series->points); point++)
        if (!is_whole(point->y))
            return false;
    return true;
}

static bool has_whole_heights(const Chart *chart, size_t scale)
{
    for (size_t i = 0; i < chart->lines.count; i++) {
        const ChartLine *line = chart->lines.items[i];
        if (line->scale == scale &&
            !(has_whole_ys(&line->values) && has_whole_ys(&line->low) && has_whole_ys(&line->high)))
            return false;
    }
    for (const Bar *bar = chart->bars.items; bar < VEC_END(chart->bars); bar++)
        if (isfinite(bar->height) && !is_whole(bar->height))
            return false;
    return true;
}

/* Returns an axis with a tick at each multiple of the step. */
static ChartAxis with_step(Range data, double step)
{
    const double first = ceil(data.low / step - TOLERANCE), last = floor(data.high / step + TOLERANCE);
    return with_exponent((ChartAxis){data.low, data.high, first * step, step, (int)(last - first) + 1, 0});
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
    return with_step(data, round_step(n));
}

/* The steps of axis_across from 1 up are all whole. */
static ChartAxis with_whole_ticks(ChartAxis axis)
{
    return axis.step < 1 ? with_step((Range){axis.low, axis.high}, 1) : axis;
}

/* Round ticks are kept if some that are not much further apart lie on edges. Otherwise every so many edges get one. */
static ChartAxis with_ticks_on_edges(ChartAxis axis, size_t bins, int most)
{
    enum { STEPS_TRIED = 3 };
    const double width = (axis.high - axis.low) / (double)bins;
    const int first = first_step_reaching(fmax(axis.step, width));
    for (int n = first; n < first + STEPS_TRIED && is_multiple(axis.low, width); n++) {
        const ChartAxis rounded = with_step((Range){axis.low, axis.high}, round_step(n));
        if (is_multiple(rounded.step, width) && rounded.ticks > 2)
            return rounded;
    }
    const size_t stride = (bins + (size_t)most - 1) / (size_t)most;
    return with_exponent(
        (ChartAxis){axis.low, axis.high, axis.low, (double)stride * width, (int)(bins / stride) + 1, 0});
}

ChartAxis axis_along_x(const Chart *chart, Range data, int most)
{
    const ChartAxis axis = axis_across(data, most);
    if (chart->kind == CHART_HISTOGRAM && chart->bars.count > 0)
        return with_ticks_on_edges(axis, chart->bars.count, most);
    return (chart->has_markers || chart->kind == CHART_PHASE) && has_whole_xs(chart) ? with_whole_ticks(axis) : axis;
}

ChartAxis axis_along_bars(const Chart *chart, Range data, int most)
{
    const ChartAxis axis = axis_across(data, most);
    return has_whole_heights(chart, 0) ? with_whole_ticks(axis) : axis;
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

static ChartAxis fit(Range range, Scale fixed, int intervals, bool wants_whole)
{
    const double least = (range.high - range.low) / intervals;
    if (!isnan(fixed.low) && !isnan(fixed.high))
        return with_exponent((ChartAxis){range.low, range.high, range.low, least, intervals + 1, 0});
    for (int n = first_step_reaching(wants_whole ? fmax(least, 1) : least);; n++) {
        const double step = round_step(n), span = step * intervals;
        if (wants_whole && !is_whole(step))
            continue;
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
        axes[i] = fit(range, fixed, intervals, has_whole_heights(chart, first + i));
        const double waste = 1 - (range.high - range.low) / (axes[i].high - axes[i].low);
        const bool is_round = round_step(first_step_reaching(axes[i].step)) <= axes[i].step * (1 + TOLERANCE);
        cost += waste + 0.08 * pow(significant_digits(axes[i].step) - 1, 2) + (is_round ? 0 : 0.05);
    }
    return cost;
}

void axis_fit_scales(const Chart *chart, size_t first, size_t count, int rows, ChartAxis *axes)
{
    /* The last choices are for a lone scale of whole numbers that is too short for four intervals. */
    enum { USUAL_CHOICES = 5, FEWEST_INTERVALS = 4 };
    static const int choices[] = {5, 4, 6, 8, 7, 3, 2, 1};
    const Range data = chart_y_range(chart, first);
    const bool is_short =
        count == 1 && data.high - data.low < FEWEST_INTERVALS && has_whole_heights(chart, first) &&
        (first >= chart->scales.count || isnan(chart->scales.items[first].low + chart->scales.items[first].high));
    int best = choices[0];
    double least = INFINITY;
    for (size_t i = 0; i < (is_short ? COUNT_OF(choices) : USUAL_CHOICES); i++) {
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
