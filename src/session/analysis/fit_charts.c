/* Each series gets a chart of its observations with the model's curve, and one of its residuals. */
#include "src/session/analysis/fit_result.h"

#include "runtime/base/i18n.h"
#include "src/session/analysis/single_run.h"

enum { MOST_CURVE_POINTS = 1 << 14 };

typedef struct {
    Chart **charts;
    ChartLine **curves; /* Each is NULL if its series has no curve from this run. */
    double end;         /* This is the time of the last observation. */
} FitCurves;

static uint64_t add_curve_points(void *data, const Run *run)
{
    const FitCurves *drawn = data;
    for (size_t i = 0; i < run->model->columns.count; i++)
        chart_add_point(drawn->charts[i], drawn->curves[i], run_time(run),
                        run->slots[run->model->columns.items[i].slot]);
    const double steps = ceil((drawn->end - run->clock.start) / run->clock.dt / MOST_CURVE_POINTS);
    const uint64_t last = clock_step_reaching(&run->clock, drawn->end - 1e-9 * run->clock.dt);
    return last <= run->step ? 0 : (uint64_t)fmin(fmax(1, steps), (double)(last - run->step));
}

static Chart *add_chart(const Analysis *analysis, const char *title)
{
    Section *section = analysis->section;
    Chart *chart =
        section_add_chart(section, CHART_LINES, title, time_axis_title(section->arena, analysis->job->model));
    chart->automatic = true;
    return chart;
}

static void add_residuals(const Analysis *analysis, const FitResult *fit, size_t match)
{
    const Column *column = analysis_outcome(analysis, match);
    const Observations *series = &fit->data.series[match];
    const double *predictions = fit->best->predictions + observations_offset(&fit->data, match);
    Chart *chart = add_chart(analysis, arena_printf(analysis->arena, _("Residuals of %s"), column->caption));
    ChartLine *dots =
        chart_add_line(chart, (ChartLine){_("observed less model"), .units = column->units, .is_scatter = true});
    for (size_t i = 0; i < series->count; i++)
        chart_add_point(chart, dots, series->items[i].time, series->items[i].value - predictions[i]);
}

/* The mean of several replications is known only at the observations, and so is any curve after an interrupt. */
void fit_charts(Analysis *analysis, const FitResult *fit)
{
    const size_t count = fit->request->matches.count;
    const SampleTimes times = analysis->design.sample_times;
    const bool follows_run = response_replications(&analysis->response) == 1 && !analysis->response.stopped;
    FitCurves drawn = {NEW_ARRAY(analysis->arena, Chart *, count), NEW_ARRAY(analysis->arena, ChartLine *, count),
                       times.items[times.count - 1]};
    for (size_t match = 0; match < count; match++) {
        const Column *column = analysis_outcome(analysis, match);
        const Observations *series = &fit->data.series[match];
        Chart *chart = drawn.charts[match] = add_chart(analysis, column->caption);
        ChartLine *curve = chart_add_line(chart, (ChartLine){_("model"), .units = column->units});
        ChartLine *dots = chart_add_line(chart, (ChartLine){_("observed"), .units = column->units, .is_scatter = true});
        drawn.curves[match] = follows_run ? curve : NULL;
        for (size_t i = 0; i < series->count; i++) {
            chart_add_point(chart, dots, series->items[i].time, series->items[i].value);
            chart_add_point(chart, follows_run ? NULL : curve, series->items[i].time,
                            fit->best->predictions[observations_offset(&fit->data, match) + i]);
        }
        add_residuals(analysis, fit, match);
    }
    single_run_follow(analysis, fit->best->values, add_curve_points, &drawn);
}
