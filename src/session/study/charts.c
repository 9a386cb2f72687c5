/* The elements of one array, such as X(1) and X(2), form a group that shares its charts. In a chart against the time,
 * each point of the grid has a line. The chart of final values has on its axis the last factor with several levels, and
 * a line for each choice of the earlier factors. The grid's points on one such line are consecutive, so each result has
 * only one unfinished line at a time. */
#include "src/session/study/charts.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/session/study/baseline.h"
#include "src/session/study/result_names.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_GROUPS = 16,
    MAX_DRAWN = MAX_LINES + 1, /* The result past the last line makes a chart say that some are left out. */
    MAX_END_POINTS = SERIES_LIMIT / 2,
    MAX_BANDS = 1 + MAX_INNER_BANDS,
};

typedef struct {
    double x, mean;
    Range bands[MAX_BANDS]; /* The first is the widest. */
} BandPoint;

typedef struct {
    Chart *over_time; /* It is NULL if the design is final, or has too many points. */
    Chart *at_end;    /* It has the final values against a factor, or else as bars. It may be NULL. */
    size_t results;
    const ResultName *first;
    bool is_plotted;
} ChartGroup;

typedef struct {
    size_t result;
    const ChartGroup *group;
    VEC(BandPoint) end_points; /* They belong to its unfinished line in the chart of final values. */
} DrawnResult;

struct StudyCharts {
    Section *section;
    const Design *design;
    const char *y_title; /* It is NULL unless the results are differences. */
    uint64_t points;
    const Factor *axis;           /* It is NULL if no factor has several levels. */
    size_t quantile_bands;        /* If it is 0, the one band is the interval of the mean. */
    double shares[2 * MAX_BANDS]; /* These are the edges of those bands, in ascending order. */
    const char *band_titles[MAX_BANDS];
    const ResultName *names;
    VEC(DrawnResult) drawn_results;
    uint64_t point; /* This point of the grid was the last to be taken. */
};

/* Returns the range of the percents that lie strictly inside `outer`. */
static Range widest_inside(Range outer, const double *percents, size_t count)
{
    Range band = EMPTY_RANGE;
    for (size_t i = 0; i < count; i++)
        if (percents[i] > outer.low && percents[i] < outer.high)
            range_include(&band, percents[i]);
    return band;
}

/* The lowest percent is paired with the highest, the second lowest with the second highest, and so on. */
static void choose_bands(StudyCharts *charts, const double *percents, size_t count)
{
    /* xgettext:no-c-format */
    charts->band_titles[0] = _("95% interval of the mean");
    Range bands[MAX_BANDS];
    size_t found = 0;
    while (found < MAX_BANDS) {
        const Range band = widest_inside(found ? bands[found - 1] : (Range){-INFINITY, INFINITY}, percents, count);
        if (band.low >= band.high)
            break;
        charts->band_titles[found] = arena_printf(charts->section->arena, _("from the %s%% to the %s%% quantile"),
                                                  number_short(band.low).text, number_short(band.high).text);
        bands[found++] = band;
    }
    charts->quantile_bands = found;
    for (size_t i = 0; i < found; i++) {
        charts->shares[i] = bands[i].low / 100;
        charts->shares[2 * found - 1 - i] = bands[i].high / 100;
    }
}

static Chart *new_chart(const StudyCharts *charts, ChartKind kind, const char *title, const char *x_title)
{
    Chart *chart = chart_new(charts->section->arena, kind, title, x_title);
    chart->automatic = true;
    chart->y_title = charts->y_title;
    chart->shows_means = charts->design->replications > 1;
    if (kind != CHART_LINES || !chart->shows_means)
        return chart;
    chart->band_title = charts->band_titles[0];
    for (size_t i = 1; i < charts->quantile_bands; i++)
        chart->inner_band_titles[chart->inner_band_count++] = charts->band_titles[i];
    return chart;
}

/* A lone bar says nothing by itself, so with several runs it is drawn only beside those of the others. */
static void add_charts(const StudyCharts *charts, ChartGroup *group, bool has_several_runs)
{
    Section *section = charts->section;
    Arena *arena = section->arena;
    const char *name = arena_printf(arena, "%s%s", charts->y_title ? DIFFERENCE_MARK : "",
                                    group->results == 1 ? group->first->full : group->first->group);
    const char *title = result_final_title(charts->design, name, arena);
    if (!charts->design->final && charts->points <= MAX_TIME_LINES) {
        group->over_time = new_chart(charts, CHART_LINES, name, time_axis_title(arena, section->model));
        VEC_PUSH(arena, section->charts, group->over_time);
    }
    if (charts->axis) {
        group->at_end = new_chart(charts, CHART_LINES, title, charts->axis->name);
        group->at_end->has_markers = true;
        group->at_end->x_units = section_units_of(section, charts->axis->name);
    } else if (charts->design->final) {
        group->at_end = new_chart(charts, CHART_BARS, title, NULL);
        group->at_end->omitted = group->results > MAX_DRAWN ? group->results - MAX_DRAWN : 0;
        VEC_PUSH(arena, section->final_bars, group->at_end);
    }
    if (group->at_end && (charts->axis || group->results > 1 || !has_several_runs))
        VEC_PUSH(arena, section->charts, group->at_end);
    /* Plain text has room for only one chart of a result, and shows it only if the model plots that result. */
    Chart *chief = group->over_time ? group->over_time : group->at_end;
    if (chief)
        chief->automatic = !group->is_plotted;
}

static void add_drawn_results(StudyCharts *charts, const Output *output)
{
    const Design *design = charts->design;
    Arena *arena = charts->section->arena;
    /* Another of the file's runs may plot what this one does not, and their bars then stand together. */
    const bool only_plotted = !output_has_pictures(output) && !(design->final && output_has_several_runs(output));
    Map by_name = {0};
    VEC(ChartGroup *) groups = {0};
    for (size_t i = 0; i < design->results.count; i++) {
        if (only_plotted && !design->results.items[i].plotted)
            continue;
        if (!charts->names)
            charts->names = result_names(design, arena);
        ChartGroup *group = map_get(&by_name, charts->names[i].group);
        /* A summary has only a few more kinds of measures than this limit, and all are drawn. */
        if (!group && groups.count == MAX_GROUPS && !design->measures)
            continue;
        if (!group) {
            group = NEW(arena, ChartGroup);
            group->first = &charts->names[i];
            map_put(&by_name, arena, group->first->group, group);
            VEC_PUSH(arena, groups, group);
        }
        group->is_plotted |= design->results.items[i].plotted;
        if (group->results++ < MAX_DRAWN)
            VEC_PUSH(arena, charts->drawn_results, (DrawnResult){i, .group = group});
    }
    for (size_t i = 0; i < groups.count; i++)
        add_charts(charts, groups.items[i], output_has_several_runs(output));
}

StudyCharts *study_charts_new(const Output *output, Section *section, const Design *design, const double *percents,
                              size_t percent_count, const char *versus)
{
    if (!output_draws(output, CHART_LINES))
        return NULL;
    StudyCharts *charts = NEW(section->arena, StudyCharts);
    *charts = (StudyCharts){section, design, .points = design_run_count(design) / design->replications};
    for (size_t i = 0; i < design->factors.count; i++)
        if (design->factors.items[i].count > 1)
            charts->axis = &design->factors.items[i];
    if (versus)
        charts->y_title = arena_printf(section->arena, _("difference from %s"), versus);
    choose_bands(charts, percents, percent_count);
    add_drawn_results(charts, output);
    return charts->drawn_results.count ? charts : NULL;
}

static BandPoint band_point_at(const StudyCharts *charts, const DrawnResult *drawn, Accumulator *accumulator,
                               size_t row, double x)
{
    const size_t column = drawn->result + charts->design->final;
    const Statistics statistics = accumulator_statistics(accumulator, row, column);
    BandPoint point = {x, statistics.mean, {{statistics.low, statistics.high}}};
    const size_t count = 2 * charts->quantile_bands;
    double edges[2 * MAX_BANDS];
    if (count > 0 && !isnan(statistics.mean))
        accumulator_quantiles(accumulator, row, column, charts->shares, count, edges);
    for (size_t i = 0; i < charts->quantile_bands; i++)
        point.bands[i] = isnan(statistics.mean) ? (Range){NAN, NAN} : (Range){edges[i], edges[count - 1 - i]};
    return point;
}

/* The factors before `end` tell the lines of one result apart. */
static ChartLine *add_line(const StudyCharts *charts, const DrawnResult *drawn, Chart *chart, size_t end)
{
    const Result *result = &charts->design->results.items[drawn->result];
    Arena *scratch = arena_new();
    const char *point = design_point_name(scratch, charts->design, charts->point, end);
    const ResultName *name = &charts->names[drawn->result];
    const char *full_title = *point ? arena_printf(scratch, "%s, %s", name->full, point) : name->full;
    const char *title = !*point                     ? name->member
                        : drawn->group->results > 1 ? arena_printf(scratch, "%s, %s", name->member, point)
                                                    : point;
    ChartLine *line =
        chart_add_line(chart, (ChartLine){title, .description = *point ? NULL : result->column.description,
                                          .units = name->units, .full_title = full_title});
    arena_free(scratch);
    return line;
}

static void draw(Chart *chart, ChartLine *line, BandPoint point)
{
    chart_add_point(chart, line, point.x, point.mean);
    if (chart->band_title)
        chart_add_band(chart, line, point.x, point.bands[0].low, point.bands[0].high);
    for (size_t i = 0; i < chart->inner_band_count; i++)
        chart_add_inner_band(chart, line, i, point.x, point.bands[i + 1].low, point.bands[i + 1].high);
}

static int compare_band_points(const void *a, const void *b)
{
    const double first = ((const BandPoint *)a)->x, second = ((const BandPoint *)b)->x;
    return (first > second) - (first < second);
}

void study_charts_finish(StudyCharts *charts)
{
    for (DrawnResult *drawn = charts->drawn_results.items; drawn < VEC_END(charts->drawn_results); drawn++) {
        if (!drawn->end_points.count)
            continue;
        Chart *chart = drawn->group->at_end;
        ChartLine *line = add_line(charts, drawn, chart, (size_t)(charts->axis - charts->design->factors.items));
        qsort(drawn->end_points.items, drawn->end_points.count, sizeof(BandPoint), compare_band_points);
        for (size_t i = 0; i < drawn->end_points.count; i++)
            draw(chart, line, drawn->end_points.items[i]);
        drawn->end_points.count = 0;
    }
}

/* The axis has the units that all the bars have. */
static void add_bar(const StudyCharts *charts, Chart *chart, const ResultName *name, BandPoint point)
{
    const double middle = (double)chart->bars.count + 1;
    const bool agrees =
        name->units && (!chart->bars.count || (chart->y_units && strcmp(chart->y_units, name->units) == 0));
    chart->y_units = agrees ? arena_copy_string(chart->arena, name->units) : NULL;
    const Bar bar = {middle - 0.5, middle + 0.5, point.mean, arena_copy_string(chart->arena, name->member),
                     point.bands[0]};
    if (chart_bar_has_interval(&bar))
        chart->band_title = charts->band_titles[0];
    VEC_PUSH(chart->arena, chart->bars, bar);
}

static void take_end(const StudyCharts *charts, DrawnResult *drawn, Accumulator *accumulator)
{
    const Factor *axis = charts->axis;
    const uint64_t level = axis ? charts->point % axis->count : 0;
    if (axis && level % (1 + axis->count / MAX_END_POINTS))
        return;
    const size_t row = accumulator_last_full_row(accumulator);
    const BandPoint point = band_point_at(charts, drawn, accumulator, row, axis ? factor_value(axis, level) : 0);
    Chart *chart = drawn->group->at_end;
    if (isnan(point.mean))
        return;
    if (axis)
        VEC_PUSH(chart->arena, drawn->end_points, point);
    else
        add_bar(charts, chart, &charts->names[drawn->result], point);
}

void study_charts_take(StudyCharts *charts, uint64_t point, Accumulator *accumulator, size_t rows)
{
    if (charts->axis && point / charts->axis->count != charts->point / charts->axis->count)
        study_charts_finish(charts);
    charts->point = point;
    for (DrawnResult *drawn = charts->drawn_results.items; rows && drawn < VEC_END(charts->drawn_results); drawn++) {
        Chart *chart = drawn->group->over_time;
        const bool exists = !isnan(accumulator_statistics(accumulator, 0, drawn->result + charts->design->final).mean);
        ChartLine *line = chart && exists ? add_line(charts, drawn, chart, charts->design->factors.count) : NULL;
        for (size_t row = 0; line && row < rows; row++)
            draw(chart, line, band_point_at(charts, drawn, accumulator, row, accumulator_time(accumulator, row)));
        if (drawn->group->at_end)
            take_end(charts, drawn, accumulator);
    }
}
