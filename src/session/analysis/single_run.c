#include "src/session/analysis/single_run.h"

#include "runtime/base/i18n.h"
#include "runtime/driver/driver.h"
#include "src/study/parameter.h"

#include <stdlib.h>

SingleRun single_run_compile(const Analysis *analysis, DesignRequest request, Trial trial)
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
                 (Factor){parameter_spelling(*setting, arena), 1, arena_copy(arena, &setting->value, 1, sizeof(double)),
                          .is_only_set = parameter_is_settable(analysis->compiled->variants.items->model, *setting)});
    request.replications = 1;
    SingleRun single = {.replication = trial.detail.skipped + 1, .diagnostics = diagnostics_new()};
    single.design = variants_compile_design(&request, arena, single.diagnostics);
    if (single.design) {
        single.design->first_replication = trial.detail.skipped;
        diagnostics_free(single.diagnostics);
        single.diagnostics = diagnostics_new();
    }
    return single;
}

void single_run_make(const Analysis *analysis, const SingleRun *single, StepVisitor *visit, void *data)
{
    if (!single->design)
        return;
    RunOptions options = single->design->run_options;
    options.diagnostics = single->diagnostics;

    options.skips_rows = true;
    Setting *settings = design_new_settings(single->design);
    Run *run = design_start(single->design, 0, settings, &options);
    for (uint64_t steps;
         !run->failed && !job_is_interrupted(analysis->job) && (steps = visit(data, run)) && !run->last;)
        run_advance(run, steps, false);
    run_free(run);
    free(settings);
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
        single_run_compile(analysis, request, (Trial){values, .detail.skipped = analysis->response.skipped});
    single_run_make(analysis, &single, visit, data);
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
    return UINT32_MAX;
}

void single_run_finish(Analysis *analysis, const double *values)
{
    single_run_follow(analysis, values, go_on, NULL);
}

static uint64_t add_last_row(void *data, const Run *run)
{
    Section *section = data;
    if (!run->last)
        return UINT32_MAX;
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
