#include "src/session/analysis/single_run.h"

#include "runtime/base/i18n.h"
#include "runtime/driver/driver.h"
#include "src/study/parameter.h"

enum { STEPS_A_LOOK = 1 << 12 };

/* The design is compiled at the point, as `imitak run` would compile it with the same changes. */
typedef struct {
    const Design *design; /* It is NULL if the point does not compile. */
    uint64_t replication;
    Diagnostics *diagnostics;
} SingleRun;

static SingleRun compile_point(const Analysis *analysis, DesignRequest request, Trial trial)
{
    Arena *arena = analysis->job->model_arena;
    request.factors = (Factors){0};
    for (size_t i = 0; i < analysis->design.factors.count; i++) {
        Factor factor = analysis->design.factors.items[i];
        factor.list = arena_copy(arena, &trial.values[i], 1, sizeof(double));
        VEC_PUSH(arena, request.factors, factor);
    }
    const Setting *setting = &trial.detail.setting;
    if (setting->variable)
        VEC_PUSH(arena, request.factors,
                 (Factor){parameter_spelling(*setting, arena), 1,
                          .list = arena_copy(arena, &setting->value, 1, sizeof(double))});
    request.replications = 1;
    SingleRun single = {.replication = trial.detail.skipped + 1, .diagnostics = diagnostics_new()};
    single.design = variants_compile_design(&request, arena, single.diagnostics);
    if (single.design) {
        diagnostics_free(single.diagnostics);
        single.diagnostics = diagnostics_new();
    }
    return single;
}

static void make_run(const Analysis *analysis, const SingleRun *single, StepVisitor *visit, void *data)
{
    if (!single->design)
        return;
    RunOptions options = single->design->run_options;
    options.diagnostics = single->diagnostics;
    options.replication = single->replication;
    options.skips_rows = true;
    Run *run = run_start(single->design->variants.items->model, &options);
    for (uint64_t steps;
         !run->failed && !job_is_interrupted(analysis->job) && (steps = visit(data, run)) && !run->last;)
        run_advance(run, steps, false);
    run_free(run);
}

/* The answer stands though its run fails later on, so an error becomes a warning. */
static void pass_on_warnings(const Analysis *analysis, const Diagnostics *from)
{
    for (size_t i = 0; i < from->list.count; i++) {
        Diagnostic item = from->list.items[i];
        item.severity = item.severity == SEVERITY_ERROR ? SEVERITY_WARNING : item.severity;
        diagnostics_add(analysis->job->diagnostics, &item);
    }
}

static void follow_with(Analysis *analysis, DesignRequest request, const double *values, StepVisitor *visit, void *data)
{
    const SingleRun single =
        compile_point(analysis, request, (Trial){values, .detail.skipped = analysis->response.skipped});
    make_run(analysis, &single, visit, data);
    pass_on_warnings(analysis, single.diagnostics);
    diagnostics_free(single.diagnostics);
}

void single_run_follow(Analysis *analysis, const double *values, StepVisitor *visit, void *data)
{
    follow_with(analysis, analysis->design, values, visit, data);
}

static uint64_t go_on(void *data, const Run *run)
{
    (void)data, (void)run;
    return STEPS_A_LOOK;
}

void single_run_finish(Analysis *analysis, const double *values)
{
    single_run_follow(analysis, values, go_on, NULL);
}

static uint64_t add_last_row(void *data, const Run *run)
{
    Section *section = data;
    if (!run->last)
        return STEPS_A_LOOK;
    Table *table = section_add_table(section, _("The last step, at these values"), "printed");
    table_add_heading(table, (Heading){_("NAME"), "NAME", .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){_("VALUE"), .key = "VALUE"});
    for (const Column *column = run->model->columns.items; column != VEC_END(run->model->columns); column++) {
        table_add_cell(table, TEXT_CELL(column->title));
        table_add_cell(table, NUMBER_CELL(run->slots[column->slot]));
    }
    return 0;
}

void single_run_add_printed(Analysis *analysis, const double *values)
{
    DesignRequest request = analysis->design;
    request.overrides.outcomes = (Outcomes){0};
    if (request.overrides.print.text)
        follow_with(analysis, request, values, add_last_row, analysis->section);
}

static uint64_t note_time(void *data, const Run *run)
{
    *(double *)data = run_time(run);
    return STEPS_A_LOOK;
}

static void note_first_error(Diagnostics *to, const Diagnostics *from)
{
    for (size_t i = 0; i < from->list.count; i++)
        if (from->list.items[i].severity == SEVERITY_ERROR) {
            Diagnostic note = from->list.items[i];
            note.severity = SEVERITY_NOTE;
            diagnostics_add(to, &note);
            return;
        }
}

static void explain_failure(const Analysis *analysis)
{
    const Response *response = &analysis->response;
    const FailedRun *failure = &response->first_failure;
    const AnalysisRequest *request = analysis->request;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    const SingleRun single = compile_point(analysis, analysis->design, failure->trial);
    if (single.design && request->repeating_command) {
        const StudyRun run = {analysis->design.run, single.design, .replication = single.replication};
        diagnose_hint(diagnostics, _("to repeat the first: %s"),
                      request->repeating_command(request->data, &run, analysis->arena));
    }
    double end = NAN;
    if (failure->cause != FAILURE_NOT_FINITE)
        make_run(analysis, &single, note_time, &end);
    const char *outcome = analysis_outcome(analysis, response->places[failure->output].column)->title;
    if (failure->cause == FAILURE_FAULT)
        note_first_error(diagnostics, single.diagnostics);
    else if (failure->cause == FAILURE_NOT_FINITE)
        diagnose_note(diagnostics, NO_SPAN, _("in the first of them, %s is not a finite number"), outcome);
    else
        diagnose_note(diagnostics, NO_SPAN, _("the first of them ended at time %s, before an observation of %s"),
                      number_short(end).text, outcome);
    diagnostics_free(single.diagnostics);
}

void single_run_report_failures(Analysis *analysis, const char *consequence)
{
    const Response *response = &analysis->response;
    if (!response->failures || (response->stopped && !consequence))
        return;
    const unsigned long long failures = response->failures, runs = response->runs;
    const char *count = arena_printf(
        analysis->arena, P_("%llu run of %llu failed", "%llu runs of %llu failed", failures), failures, runs);
    if (consequence)
        analysis_caution(analysis, "%s; %s", count, consequence);
    else
        diagnose_error(analysis->job->diagnostics, NO_SPAN, "%s; %s", count, _("no answer is left"));
    explain_failure(analysis);
}
