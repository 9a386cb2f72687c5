#include "src/report/capture.h"
#include "src/report/chart/heat_map.h"
#include "src/report/chart/svg_chart.h"
#include "src/report/chart/text_chart.h"
#include "src/report/compare.h"
#include "tests/unit/suite.h"

#include <string.h>

static const char *as_text(const Chart *chart, int width)
{
    Capture capture;
    text_chart_print(chart, width, capture_open(&capture));
    return capture_close(&capture, chart->arena);
}

static const char *as_svg(const Chart *chart)
{
    SvgCharts svgs = {0};
    svg_chart_draw(&svgs, chart->arena, chart);
    ck_assert_uint_eq(svgs.count, 1);
    return svgs.items[0]->body;
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}

static void add_observations(Chart *chart)
{
    ChartLine *line = chart_add_line(chart, (ChartLine){"data", .is_scatter = true});
    for (int i = 0; i < 3; i++)
        chart_add_point(chart, line, i, i % 2 ? -1 : 1);
}

START_TEST(observations_are_not_joined_and_lie_about_zero)
{
    Arena *arena = arena_new();
    Chart *chart = chart_new(arena, CHART_LINES, NULL, NULL);
    add_observations(chart);
    ck_assert_uint_eq(occurrences(as_text(chart, 40), "o"), 3 + 1);
    ck_assert_ptr_nonnull(strstr(as_text(chart, 40), " 0 +--------"));
    ck_assert_uint_eq(occurrences(as_svg(chart), "<polyline"), 0);
    ck_assert_uint_eq(occurrences(as_svg(chart), "h.1"), 3);
    arena_free(arena);
}
END_TEST

START_TEST(observations_are_not_compared_between_runs)
{
    Section *both[] = {section_new("a"), section_new("b")};
    Sections sections = {0};
    for (size_t i = 0; i < 2; i++) {
        add_observations(section_add_chart(both[i], CHART_LINES, NULL, NULL));
        VEC_PUSH(both[0]->arena, sections, both[i]);
    }
    ck_assert_uint_eq(compare_sections(both[0]->arena, &sections).count, 0);
    section_free(both[1]);
    section_free(both[0]);
}
END_TEST

/* The first two shares take turns, so the extremes of each, kept by themselves, would add up to twice as much. */
START_TEST(thinned_shares_keep_their_sum_and_their_ends)
{
    const int count = (int[]){1, SERIES_LIMIT, SERIES_LIMIT + 2, 100003}[_i];
    Arena *arena = arena_new();
    Chart *chart = chart_new(arena, CHART_STACKED, NULL, NULL);
    for (int line = 0; line < 3; line++) {
        ChartLine *area = chart_add_line(chart, (ChartLine){.title = "share"});
        for (int i = 0; i < count; i++)
            chart_add_point(chart, area, i, line == 2 ? 20 : i % 2 == line ? 80 : NAN);
    }
    const Series *first = &chart->lines.items[0]->values;
    ck_assert_uint_le(first->points.count, SERIES_LIMIT + 1);
    for (size_t i = 0; i < first->points.count; i++)
        ck_assert_double_eq_tol(chart_stack_height(chart, 3, first->points.items[i].x), 100, 1e-9);
    ck_assert_double_eq(chart_x_range(chart).low, 0);
    ck_assert_double_eq(chart_x_range(chart).high, count - 1);
    if (first->thinned)
        ck_assert_double_eq_tol(series_at(first, count / 2.0), 40, 1e-9);
    ck_assert_uint_eq(occurrences(as_svg(chart), "<polygon"), 3);
    arena_free(arena);
}
END_TEST

/* The labels and the gaps take 20 of the 40 columns, which leaves 5 for each unit from 8 to 12. */
START_TEST(a_tornado_shows_both_bars_of_a_row)
{
    Arena *arena = arena_new();
    Chart *chart = chart_new(arena, CHART_TORNADO, NULL, "Y");
    chart->tornado = (Tornado){10, .titles = {"down", "up"}};
    ck_assert(chart_is_empty(chart));
    VEC_PUSH(arena, chart->tornado.rows, (TornadoRow){"ДОХОДЫ1", .ends = {8, 12}});
    VEC_PUSH(arena, chart->tornado.rows, (TornadoRow){"a long name with <blanks>", .ends = {11, NAN}});
    ck_assert_str_eq(as_text(chart, 40), "ДОХОДЫ1  down   8  ##########|\n"
                                         "         up    12            |==========\n"
                                         "a long name with <blanks>\n"
                                         "         down  11            |#####\n"
                                         "         up                  |\n"
                                         "|  10 (Y)\n");
    ck_assert_uint_eq(occurrences(as_svg(chart), "<rect"), 3);
    ck_assert_ptr_nonnull(strstr(as_svg(chart), ">a long name with &lt;blanks&gt;</text>"));
    arena_free(arena);
}
END_TEST

START_TEST(a_heat_map_of_differences_has_zero_in_the_middle)
{
    Arena *arena = arena_new();
    Chart *chart = chart_new(arena, CHART_HEAT_MAP, NULL, "A");
    HeatMap *map = heat_map_new(chart, 2, 1);
    ck_assert(chart_is_empty(chart));
    *heat_map_cell(map, 1, 0) = 3;
    ck_assert_ptr_nonnull(strstr(as_text(chart, 40), "0 |????????55555555\n"));
    map->diverges = true;
    ck_assert_double_eq(heat_map_fraction(heat_map_range(map), 0), 0.5);
    ck_assert_ptr_nonnull(strstr(as_text(chart, 40), "0 |????????99999999\n"));
    *heat_map_cell(map, 0, 0) = 0;
    ck_assert_ptr_nonnull(strstr(as_text(chart, 40), "0 |........99999999\n"));
    *heat_map_cell(map, 0, 0) = -1e-30;
    ck_assert_ptr_nonnull(strstr(as_text(chart, 40), "0 |4444444499999999\n"));
    arena_free(arena);
}
END_TEST

START_TEST(a_narrow_chart_keeps_all_its_curves_and_words_inside)
{
    enum { WIDTH = 360, CURVES = 5 };
    Arena *arena = arena_new();
    Chart *chart = chart_new(arena, CHART_LINES, NULL, NULL);
    for (size_t i = 0; i < CURVES; i++) {
        ChartLine *line = chart_add_line(
            chart,
            (ChartLine){"STOCK", "what the warehouse holds at the start of the week, to the last box", .scale = i});
        chart_add_point(chart, line, 0, 0);
        chart_add_point(chart, line, 1, 1);
    }
    SvgCharts svgs = {0};
    svg_chart_draw_at_width(&svgs, arena, chart, WIDTH);
    size_t curves = 0, ends = 0;
    for (size_t i = 0; i < svgs.count; i++) {
        const SvgChart *svg = svgs.items[i];
        ck_assert(svg->frame.right < WIDTH && svg->frame.right - svg->frame.left > WIDTH / 2.0);
        curves += occurrences(svg->body, "<polyline");
        ends += occurrences(svg->body, "box</text>");
    }
    ck_assert_uint_eq(curves, CURVES);
    ck_assert_uint_eq(ends, CURVES);
    arena_free(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, observations_are_not_joined_and_lie_about_zero);
    tcase_add_test(tests, observations_are_not_compared_between_runs);
    tcase_add_loop_test(tests, thinned_shares_keep_their_sum_and_their_ends, 0, 4);
    tcase_add_test(tests, a_tornado_shows_both_bars_of_a_row);
    tcase_add_test(tests, a_heat_map_of_differences_has_zero_in_the_middle);
    tcase_add_test(tests, a_narrow_chart_keeps_all_its_curves_and_words_inside);
}
