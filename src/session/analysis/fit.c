#include "src/session/analysis/fit_result.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/analyse/sizes.h"
#include "src/session/analysis/failed_runs.h"
#include "src/session/analysis/parameters.h"
#include "src/session/analysis/save.h"
#include "src/session/analysis/single_run.h"

/* Which observations count is decided once, by the run's own clock. */
static bool check_clock_is_fixed(const Analysis *analysis)
{
    static const Quantity clock[] = {QUANTITY_TIME, QUANTITY_DT, QUANTITY_LENGTH, QUANTITY_SEED};
    const Model *model = analysis->job->model;
    bool *controls = NEW_ARRAY(analysis->arena, bool, model->system.variables.count);
    for (size_t i = 0; i < COUNT_OF(clock); i++)
        sizes_mark_quantity(model, clock[i], controls, analysis->arena);
    for (size_t i = 0; i < analysis->space.count; i++) {
        const Variable *variable = parameters_find(analysis, analysis->request->free.items[i].name).variable;
        if (!variable || !controls[variable->number])
            continue;
        diagnose_error(analysis->job->diagnostics, NO_SPAN, _("%s controls the run, and cannot be estimated"),
                       variable->name);
        if (!system_is_quantity(&model->system, variable))
            diagnose_hint(analysis->job->diagnostics,
                          _("the clock is computed from it; fix the step, the start and the length with %s"),
                          analysis->request->names->set);
        return false;
    }
    return true;
}

static bool prepare(Analysis *analysis, void *data)
{
    FitResult *fit = data;
    return check_clock_is_fixed(analysis) && observations_read(analysis, fit->request, &fit->data);
}

static bool check(Analysis *analysis, void *data)
{
    (void)data;
    const uint64_t budget = analysis->request->budget, replications = response_replications(&analysis->response);
    analysis->response.limit = budget ? budget : UINT64_MAX;
    return analysis_check_budget(analysis, replications);
}

/* Every point was bad, though its run may have finished. */
static void report_no_answer(Analysis *analysis, const FitResult *fit)
{
    const Response *response = &analysis->response;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    if (response->stopped)
        return;
    if (response->failures * response_replications(response) >= response->runs) {
        failed_runs_report(analysis, NULL);
    } else if (fit->request->errors == ERRORS_ABSOLUTE) {
        diagnose_error(diagnostics, NO_SPAN,
                       _("at every point that was tried, the model is too far from the data to measure"));
        diagnose_hint(diagnostics, _("narrow the ranges, or give the model better values to start from"));
    } else {
        diagnose_error(diagnostics, NO_SPAN,
                       _("at every point that was tried, the model is 0 or has the wrong sign at some observation"));
        diagnose_hint(
            diagnostics,
            _("free the initial value too, leave out the earliest observations, or choose other errors with %s"),
            analysis->request->names->errors);
    }
}

static void work(Analysis *analysis, void *data)
{
    FitResult *fit = data;
    const FitProblem problem = {analysis->space, fit->data.all, analysis->is_rough};
    Response *response = &analysis->response;
    fit->minima = multistart_fit(&problem, response, fit->request->starts, analysis->arena);
    if (!fit->minima.count) {
        report_no_answer(analysis, fit);
        return;
    }
    fit->best = fit->minima.minima;
    fit->inference = inference_at(&problem, response_oracle(response), fit->minima.minima, analysis->arena);
    fit->goodness = NEW_ARRAY(analysis->arena, Goodness, fit->request->matches.count);
    for (size_t i = 0; i < fit->request->matches.count; i++)
        fit->goodness[i] =
            goodness_of(&fit->data.series[i], fit->best->predictions + observations_offset(&fit->data, i));
    fit_tables(analysis, fit);
    fit_charts(analysis, fit);
    single_run_add_printed(analysis, fit->best->values);
    fit_cautions(analysis, fit);
    save_model(analysis, fit->best->values);
}

bool fit_job(Job *job, const FitRequest *request)
{
    FitResult fit = {.request = request};
    return analysis_perform(job, &request->common, (AnalysisMethod){prepare, check, work, &fit});
}
