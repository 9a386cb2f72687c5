/* A run's section is begun at its first step, when the width of its times is known. A scheme that prints nothing has
 * no rows for people; so that its CSV is not empty, scripts get one row with all of its measures. */
#include "src/report/report.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/scheme.h"
#include "src/report/extremes.h"
#include "src/report/histogram.h"
#include "src/report/measures.h"
#include "src/report/recorder.h"

#include <inttypes.h>
#include <string.h>

struct Report {
    Output *output;
    Section *section;
    const Model *model;
    ChartRecorder *recorder;
    Extremes *extremes; /* This is NULL unless a page will show them. */
    TableCell *cells;
    bool begun;
    Audience audience;  /* Each row goes to these. */
    bool has_row;       /* `cells` holds the last row so far. */
    uint64_t next_step; /* Every step before this one has been recorded or passed over. */
};

static bool has_only_measures(const Model *model)
{
    return model->scheme && model->columns.count == 0;
}

static Section *section_of(const Model *model, const char *title)
{
    Section *section = section_new(title);
    section->model = model;
    section_add_heading(section, time_heading(model));
    for (size_t i = 0; i < model->columns.count; i++)
        section_add_heading(section, column_heading(&model->columns.items[i]));
    section->rows_repeat_tables = has_only_measures(model);
    if (has_only_measures(model)) {
        const Summary summary = scheme_summary(model, NULL, section->arena);
        measures_add_headings(section, &summary);
    }
    return section;
}

void report_expect(Output *output, const Model *model)
{
    Section *section = section_of(model, NULL);
    output_expect(output, &section->headings);
    section_free(section);
}

void report_protect_files(Output *output, const System *system)
{
    for (size_t i = 0; i < system->files_read.count; i++)
        output_protect(output, system->files_read.items[i], _("the model reads its data from that file"));
    for (size_t i = 0; i < system->requests.count; i++)
        if (system->requests.items[i].kind == REQUEST_EXPORT)
            output_protect(output, system->requests.items[i].file, _("the model writes that file with XLWRITE"));
}

Report *report_begin(Output *output, const Model *model, const char *title, RunOptions *options)
{
    report_protect_files(output, &model->system);
    Section *section = section_of(model, title);
    Report *report = NEW(section->arena, Report);
    *report = (Report){
        .output = output,
        .section = section,
        .model = model,
        .recorder = recorder_new(output, section, model, options),
        .extremes = output_has_page(output) ? extremes_new(section->arena, model) : NULL,
        .cells = NEW_ARRAY(section->arena, TableCell, section->headings.count),
        .audience = AUDIENCE_ALL,
    };
    return report;
}

void report_show_last_row(Report *report)
{
    report->audience = AUDIENCE_PROGRAMS;
}

void report_draw_columns(Report *report)
{
    recorder_show_columns(report->recorder);
}

bool report_is_blank(const Report *report)
{
    if (report->has_row || report->model->scheme)
        return false;
    /* The charts that a model's functions ask for are filled only at the end. */
    for (size_t i = 0; i < report->section->charts.count; i++) {
        const Chart *chart = report->section->charts.items[i];
        if (chart->kind != CHART_LINES || !chart_is_empty(chart))
            return false;
    }
    return true;
}

uint64_t report_stride(const Report *report, uint64_t limit)
{
    return report->extremes || recorder_wants_every_step(report->recorder) ? 1 : limit;
}

bool report_wants_points(const Report *report)
{
    return recorder_wants_points(report->recorder);
}

/* The widest times are those near either end. */
static size_t time_width(const Run *run)
{
    const double ends[] = {run->clock.start, run_quantity(run, QUANTITY_LENGTH)};
    const double period = fmax(run_quantity(run, QUANTITY_PRINT_PERIOD), run->clock.dt);
    const double stride = ceil(period / run->clock.dt - 1e-9) * run->clock.dt;
    size_t width = 0;
    for (int i = 0; i < 4; i++) {
        NumberText buffer;
        const double time = ends[i % 2] + (i < 2 ? stride : 3 * stride);
        const size_t length = strlen(table_cell_text(NUMBER_CELL(time), COLUMN_EXACT, &buffer));
        width = length > width ? length : width;
    }
    return width;
}

static void begin_once(Report *report, const Run *run)
{
    if (report->begun)
        return;
    report->begun = true;
    if (!run->failed)
        report->section->headings.items->width = time_width(run);
    output_begin(report->output, report->section);
}

bool report_take(Report *report, const Run *run)
{
    begin_once(report, run);
    if (run->failed || run->step < report->next_step)
        return true;
    report->next_step = run->step + 1;
    recorder_take(report->recorder, run);
    if (report->extremes)
        extremes_take(report->extremes, run);
    if (!run->row_due || has_only_measures(report->model))
        return true;
    report->cells[0] = NUMBER_CELL(run_time(run));
    for (size_t i = 0; i < report->model->columns.count; i++)
        report->cells[i + 1] = NUMBER_CELL(run->slots[report->model->columns.items[i].slot]);
    report->has_row = true;
    return output_row_for(report->output, report->cells, report->audience);
}

static void add_count(Section *section, const char *key, const char *label, uint64_t count)
{
    section_add_fact(section, (Fact){key, label, arena_printf(section->arena, "%" PRIu64, count), true});
}

static void add_summary(Report *report, const Run *run)
{
    const Summary summary = scheme_summary(report->model, run, report->section->arena);
    measures_add_tables(report->section, &summary);
    if (output_has_pictures(report->output))
        histogram_add_tallies(report->section, &summary, run);
    if (!has_only_measures(report->model))
        return;
    report->cells[0] = NUMBER_CELL(summary.to);
    measures_fill_row(&summary, report->cells + 1);
    output_row_for(report->output, report->cells, AUDIENCE_PROGRAMS);
}

static void add_extremes(Report *report, const Run *run)
{
    Section *section = report->section;
    section->extremes = extremes_table(report->extremes);
    if (!section->extremes)
        return;
    table_set_digits(section->extremes, section->digits);
    const bool has_warm_up = run->scheme && scheme_summary(report->model, run, section->arena).from > run->clock.start;
    section->extremes_note = extremes_note(report->extremes, has_warm_up);
}

void report_describe_run(Section *section, const Run *run, bool interrupted)
{
    add_count(section, "seed", _("Seed"), run->seed);
    add_count(section, "replication", _("Replication"), run->options.replication ? run->options.replication : 1);
    section_add_method(section, run->model);
    section->ending = run->failed ? ENDING_FAILED : interrupted ? ENDING_INTERRUPTED : ENDING_FINISHED;
    if (section->ending != ENDING_FINISHED)
        section->remark = arena_printf(
            section->arena, run->failed ? _("The run failed at time %s.") : _("The run was interrupted at time %s."),
            number_exact(scheme_time(run)).text);
}

void report_end(Report *report, const Run *run, bool interrupted)
{
    Section *section = report->section;
    begin_once(report, run);
    if (report->has_row && report->audience != AUDIENCE_ALL)
        output_row_for(report->output, report->cells, AUDIENCE_PEOPLE);
    recorder_finish(report->recorder, run);
    if (report->extremes)
        add_extremes(report, run);
    if (run->scheme)
        add_summary(report, run);
    report_describe_run(section, run, interrupted);
    output_end(report->output);
}

const char *report_run_title(Arena *arena, const Model *model, bool several, size_t number)
{
    if (model->run_title && *model->run_title)
        return model->run_title;
    return several ? arena_printf(arena, "%zu", number) : NULL;
}
