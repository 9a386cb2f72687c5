/* If the output has pictures and the model has no PLOT statement, the printed columns are drawn. */
#include "src/report/recorder.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/scheme.h"
#include "src/report/chart/gantt.h"
#include "src/report/request.h"

#include <string.h>

typedef struct {
    Chart *chart;
    ChartLine *line;
    Slot slot;
} LineSource;

struct ChartRecorder {
    Section *section;
    VEC(LineSource) sources;
    bool draws;     /* Some destination draws charts. */
    Chart *columns; /* If this is set, its lines show the printed columns, so each row is a point too. */
    VEC(RequestedChart *) requested_charts;
    bool needs_every_step;

    Gantt *gantt; /* This is NULL unless a Gantt chart is recorded. */
    Trace trace;
    const Trace *next_trace;
};

static void add_line(ChartRecorder *recorder, Chart *chart, const Curve *curve)
{
    const Column *column = &curve->column;
    ChartLine *line = chart_add_line(
        chart, (ChartLine){column->caption, column->description, curve->symbol, curve->scale, .units = column->units});
    if (line)
        VEC_PUSH(recorder->section->arena, recorder->sources, (LineSource){chart, line, column->slot});
}

static void add_graph(ChartRecorder *recorder, const Graph *graph)
{
    Chart *chart = section_add_chart(recorder->section, CHART_LINES, graph->title,
                                     time_axis_title(recorder->section->arena, recorder->section->model));
    for (size_t i = 0; i < graph->curves.count; i++)
        add_line(recorder, chart, &graph->curves.items[i]);
    for (size_t i = 0; i < chart->scales.count && i < graph->scales.count; i++)
        chart->scales.items[i] = graph->scales.items[i];
}

/* Titles such as X(1) and X(2), or QLEN(A) and QLEN(B), differ only inside the brackets. */
static bool can_share_scale(const Column *a, const Column *b)
{
    const size_t stem = strcspn(a->title, "(");
    return a->title[stem] && strncmp(a->title, b->title, stem + 1) == 0;
}

static void add_columns(ChartRecorder *recorder, const Model *model)
{
    Chart *chart = section_add_chart(recorder->section, CHART_LINES, NULL,
                                     time_axis_title(recorder->section->arena, recorder->section->model));
    chart->automatic = true;
    recorder->columns = chart;
    Curve curve = {0};
    for (size_t i = 0; i < model->columns.count; i++) {
        curve.scale += i > 0 && !can_share_scale(&curve.column, &model->columns.items[i]);
        curve.column = model->columns.items[i];
        add_line(recorder, chart, &curve);
    }
}

static void take_change(void *data, const Scheme *scheme, const PhaseChange *change)
{
    const ChartRecorder *recorder = data;
    if (recorder->next_trace)
        recorder->next_trace->change(recorder->next_trace->data, scheme, change);
    if (recorder->gantt->truncated)
        return;
    GanttChange lane = {change->time, (size_t)change->object, (size_t)change->channel,
                        scheme->objects.items[change->object].name, .serial = change->serial};
    if (change->phase == PHASE_ACTIVE) {
        const char *type = change->type > 0 ? scheme->types.items[change->type - 1] : NULL;
        lane.title = type ? type : _("active");
        lane.colour = type ? (size_t)change->type - 1 : scheme->types.count;
    } else if (change->phase != PHASE_IDLE) {
        lane.kind = change->phase == PHASE_BLOCKED ? GANTT_BLOCKED : GANTT_BROKEN;
        lane.title = change->phase == PHASE_BLOCKED ? _("blocked") : _("broken");
    }
    gantt_change(recorder->gantt, &lane);
}

ChartRecorder *recorder_new(const Output *output, Section *section, const Model *model, RunOptions *options)
{
    ChartRecorder *recorder = NEW(section->arena, ChartRecorder);
    recorder->section = section;
    recorder->draws = output_draws(output, CHART_LINES);
    if (!recorder->draws)
        return recorder;
    for (size_t i = 0; i < model->graphs.count; i++)
        add_graph(recorder, &model->graphs.items[i]);
    if (model->graphs.count == 0 && model->columns.count > 0 && output_has_pictures(output))
        add_columns(recorder, model);
    for (size_t i = 0; i < model->system.requests.count; i++) {
        const Request *request = &model->system.requests.items[i];
        if (request->kind == REQUEST_EXPORT)
            continue;
        VEC_PUSH(section->arena, recorder->requested_charts, request_chart_new(section, request));
        recorder->needs_every_step |= request->kind != REQUEST_BARS;
    }
    if (model->scheme && options && output_draws(output, CHART_GANTT)) {
        recorder->gantt = gantt_new(section->arena);
        recorder->trace = (Trace){take_change, recorder};
        recorder->next_trace = options->trace;
        options->trace = &recorder->trace;
    }
    return recorder;
}

void recorder_show_columns(ChartRecorder *recorder)
{
    if (recorder->draws && !recorder->columns)
        add_columns(recorder, recorder->section->model);
    if (recorder->columns)
        recorder->columns->automatic = false;
}

bool recorder_wants_points(const ChartRecorder *recorder)
{
    return recorder->sources.count > 0;
}

bool recorder_wants_every_step(const ChartRecorder *recorder)
{
    return recorder->needs_every_step;
}

void recorder_take(ChartRecorder *recorder, const Run *run)
{
    if (run->point_due || (run->row_due && recorder->columns))
        for (size_t i = 0; i < recorder->sources.count; i++) {
            const LineSource *source = &recorder->sources.items[i];
            chart_add_point(source->chart, source->line, run_time(run), run->slots[source->slot]);
        }
    for (size_t i = 0; i < recorder->requested_charts.count; i++)
        request_chart_take(recorder->requested_charts.items[i], run);
}

void recorder_finish(ChartRecorder *recorder, const Run *run)
{
    for (size_t i = 0; i < recorder->requested_charts.count; i++)
        request_chart_finish(recorder->requested_charts.items[i], run);
    if (!recorder->gantt || !run->scheme)
        return;
    recorder->gantt->digits = recorder->section->digits;
    gantt_finish(recorder->gantt, (Range){run->clock.start, scheme_time(run)},
                 section_add_chart(recorder->section, CHART_GANTT, _("Gantt chart (phase trajectories)"),
                                   time_axis_title(recorder->section->arena, recorder->section->model)));
}
