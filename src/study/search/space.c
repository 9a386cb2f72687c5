#include "src/study/search/space.h"

static const double WIDE_RATIO = 100;

/* An interval that starts at 0 has no logarithm, so its ratios start from this share of its top. */
static const double LEAST_SHARE = 1e-5;

uint64_t interval_level(const Interval *interval, double value)
{
    const double level = round((value - interval->low) / interval->levels.range.dt);
    return (uint64_t)fmin(fmax(level, 0), (double)interval->levels.count - 1);
}

double interval_nearest(const Interval *interval, double value)
{
    if (interval_is_discrete(interval))
        return factor_value(&interval->levels, interval_level(interval, value));
    return fmin(fmax(value, interval->low), interval->high);
}

double interval_neighbour(const Interval *interval, double value, int places)
{
    const double level = (double)interval_level(interval, value) + places;
    return level >= 0 && level < (double)interval->levels.count ? factor_value(&interval->levels, (uint64_t)level)
                                                                : NAN;
}

bool interval_is_wide(const Interval *interval)
{
    return !interval_is_discrete(interval) && interval->low >= 0 && interval->high >= WIDE_RATIO * interval->low;
}

double interval_at(const Interval *interval, double share, bool logarithmic)
{
    if (!(share > 0 && share < 1))
        return share >= 1 ? interval->high : interval->low;
    if (interval_is_discrete(interval))
        return interval_nearest(interval, interval->low + floor(share * (double)interval->levels.count) *
                                                              interval->levels.range.dt);
    if (!logarithmic || !interval_is_wide(interval))
        return interval_nearest(interval, interval->low + share * interval_width(interval));
    const double least = interval->low > 0 ? interval->low : LEAST_SHARE * interval->high;
    return interval_nearest(interval, exp((1 - share) * log(least) + share * log(interval->high)));
}

double interval_share(const Interval *interval, double value)
{
    if (interval_is_discrete(interval))
        return ((double)interval_level(interval, value) + 0.5) / (double)interval->levels.count;
    return fmin(1, (value - interval->low) / interval_width(interval));
}

static bool is_near_end(const Interval *interval, double end, double value)
{
    const double scale = end == 0 ? 1e-6 * interval_width(interval) : fmin(fabs(end), interval_width(interval));
    return fabs(value - end) <= 1e-7 * scale;
}

bool interval_has_end_at(const Interval *interval, double value)
{
    return is_near_end(interval, interval->low, value) || is_near_end(interval, interval->high, value);
}

size_t space_discrete_count(SearchSpace space)
{
    size_t count = 0;
    for (size_t i = 0; i < space.count; i++)
        count += interval_is_discrete(&space.items[i]);
    return count;
}

void space_copy_own_values(SearchSpace space, double *values)
{
    for (size_t i = 0; i < space.count; i++)
        values[i] = space.items[i].own;
}

bool space_points_differ(SearchSpace space, const double *a, const double *b)
{
    for (size_t i = 0; i < space.count; i++) {
        const double width = interval_width(&space.items[i]);
        const double scale = fmin(width, fmax(fabs(a[i]) + fabs(b[i]), 1e-4 * width));
        if (fabs(a[i] - b[i]) > (interval_is_discrete(&space.items[i]) ? 0 : 0.02 * scale))
            return true;
    }
    return false;
}
