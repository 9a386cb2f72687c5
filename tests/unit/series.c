#include "src/report/chart/series.h"
#include "runtime/base/hash.h"
#include "src/report/chart/axis.h"
#include "tests/unit/suite.h"

static double uniform(uint64_t seed, uint64_t number)
{
    return (double)(hash_number(seed, number) >> 11) * 0x1p-53;
}

START_TEST(a_short_curve_is_kept_whole)
{
    Arena *arena = arena_new();
    Series series = {0};
    for (int i = 0; i < SERIES_LIMIT; i++)
        series_add(&series, arena, i, i % 7);
    series_add(&series, arena, SERIES_LIMIT, NAN);
    ck_assert_uint_eq(series.points.count, SERIES_LIMIT);
    ck_assert_double_eq(series_at(&series, 6.5), 3);
    ck_assert_double_nan(series_at(&series, -1));
    ck_assert_double_eq(series_range(&series, (Range){4.5, 8}).high, 6);
    arena_free(arena);
}
END_TEST

/* One spike up and one down in each hundredth of the curve, and each of its own height. */
START_TEST(thinning_keeps_the_ends_the_order_and_every_spike)
{
    const int part = 41 + (int)(uniform(1, (uint64_t)_i) * 5000), count = 100 * part;
    Arena *arena = arena_new();
    Series series = {0};
    for (int i = 0; i < count; i++) {
        const double spike = i % part == part / 3 ? 2 + i : i % part == part / 2 ? -2 - i : 0;
        series_add(&series, arena, i, spike != 0 ? spike : uniform(2, (uint64_t)i));
    }
    const Point *points = series.points.items;
    ck_assert_ptr_nonnull(points);
    ck_assert_uint_le(series.points.count, SERIES_LIMIT);
    ck_assert_double_eq(points[0].x, 0);
    ck_assert_double_eq(points[series.points.count - 1].x, count - 1);
    for (size_t i = 1; i < series.points.count; i++)
        ck_assert(points[i - 1].x <= points[i].x);
    for (int start = 0; start < count; start += part) {
        const int up = start + part / 3, down = start + part / 2;
        ck_assert_double_eq(series_at(&series, up), 2 + up);
        ck_assert_double_eq(series_at(&series, down), -2 - down);
    }
    arena_free(arena);
}
END_TEST

START_TEST(a_thinned_path_keeps_its_shape_and_a_late_outlier)
{
    Arena *arena = arena_new();
    Series series = {0};
    for (int i = 0; i < 300000; i++)
        series_add_path_point(&series, arena, uniform(3, (uint64_t)i), uniform(4, (uint64_t)i));
    series_add_path_point(&series, arena, 2, -1);
    Range x = EMPTY_RANGE, y = EMPTY_RANGE;
    series_measure(&series, &x, &y);
    ck_assert_uint_le(series.points.count, PATH_LIMIT);
    ck_assert_uint_gt(series.points.count, 1000);
    ck_assert(x.low < 0.01 && x.high == 2 && y.low == -1 && y.high > 0.99);
    arena_free(arena);
}
END_TEST

static ChartAxis axis_for(double low, double high, Scale fixed)
{
    Arena *arena = arena_new();
    Chart *chart = chart_new(arena, CHART_LINES, NULL, NULL);
    ChartLine *line = chart_add_line(chart, (ChartLine){.title = "X"});
    chart_add_point(chart, line, 0, low);
    chart_add_point(chart, line, 1, high);
    chart->scales.items[0] = fixed;
    ChartAxis axis;
    axis_fit_scales(chart, 0, 1, 0, &axis);
    arena_free(arena);
    return axis;
}

START_TEST(ticks_are_round)
{
    ChartAxis axis = axis_for(0.3, 9.7, (Scale){NAN, NAN});
    ck_assert(axis.low == 0 && axis.high == 10);
    axis = axis_for(1e9, 5e9, (Scale){0, 8e9});
    ck_assert_str_eq(axis_full_label(&axis, 1).text, "2e9");
    axis = axis_across((Range){1900, 2100}, 10);
    ck_assert(axis.first == 1900 && axis.step == 20 && axis.ticks == 11);
    axis = axis_across((Range){0, 0.7}, 10);
    ck_assert_str_eq(axis_label(&axis, 3).text, "0.3");
}
END_TEST

START_TEST(any_data_get_a_scale_that_holds_them_with_distinct_labels)
{
    for (uint64_t i = 0; i < 3000; i++) {
        const double low = (uniform(5, i) - 0.5) * pow(10, 560 * uniform(6, i) - 280);
        const double high = low + (i % 10 ? fabs(low) * pow(10, 19 * uniform(7, i) - 16) : 0);
        const ChartAxis axis = axis_for(low, high, (Scale){NAN, NAN});
        ck_assert(axis_fraction(&axis, low) > -0.001 && axis_fraction(&axis, high) < 1.001);
        for (int tick = 1; tick < axis.ticks; tick++)
            ck_assert(number_read(axis_label(&axis, tick - 1).text, NULL) <
                      number_read(axis_label(&axis, tick).text, NULL));
    }
}
END_TEST

START_TEST(extreme_data_and_limits_still_give_a_scale)
{
    const double values[] = {NAN, -1.7e308, -1, 0, 5e-324, 1, 1.7e308};
    for (int i = 0; i < 7 * 7 * 7 * 7; i++) {
        const ChartAxis axis = axis_for(values[i % 7], values[i / 7 % 7], (Scale){values[i / 49 % 7], values[i / 343]});
        ck_assert(axis.low < axis.high && isfinite(axis.high - axis.low) && axis.ticks >= (axis.step == 1 ? 2 : 5));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_short_curve_is_kept_whole);
    tcase_add_loop_test(tests, thinning_keeps_the_ends_the_order_and_every_spike, 0, 8);
    tcase_add_test(tests, a_thinned_path_keeps_its_shape_and_a_late_outlier);
    tcase_add_test(tests, ticks_are_round);
    tcase_add_test(tests, any_data_get_a_scale_that_holds_them_with_distinct_labels);
    tcase_add_test(tests, extreme_data_and_limits_still_give_a_scale);
}
