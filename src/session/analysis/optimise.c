#include "src/session/analysis/optimise_result.h"

#include "src/session/analysis/failed_runs.h"
#include "src/session/analysis/save.h"
#include "src/session/analysis/single_run.h"
#include "src/study/student.h"

/* By default a search may try from the first to the second of these many points for each free parameter. */
enum { FEWEST_POINTS = 300, MOST_POINTS = 10000 };

/* Between those, the default budget computes about this many values, which takes some seconds. */
static const double DEFAULT_WORK = 2e10;

static bool prepare(Analysis *analysis, void *data)
{
    OptimiseResult *result = data;
    const OptimiseRequest *request = result->request;
    if (!analysis_add_outcome(analysis, request->objective))
        return false;
    for (size_t i = 0; i < request->conditions.count; i++)
        if (!conditions_add(&result->conditions, analysis, request->conditions.items[i]))
            return false;
    return true;
}

/* These are kept back from the search, for measuring its winner and the model's own point again. */
static uint64_t fresh_runs(const Analysis *analysis)
{
    const uint64_t replications = response_replications(&analysis->response);
    return replications > 1 ? (1 + analysis->has_own_point) * replications : 0;
}

/* The cost of a scheme's events cannot be foreseen, so it gets the fewest points. */
static uint64_t default_budget(const Analysis *analysis)
{
    const RunCost cost = experiment_cost(analysis->response.experiment);
    const double free = (double)analysis->space.count;
    const uint64_t replications = response_replications(&analysis->response);
    const double affordable = cost.has_events || design_has_compiled_factor(analysis->compiled)
                                  ? 0
                                  : DEFAULT_WORK / (cost.work * (double)replications);
    return (uint64_t)fmax(FEWEST_POINTS * free, fmin(affordable, MOST_POINTS * free)) * replications +
           fresh_runs(analysis);
}

static bool check(Analysis *analysis, void *data)
{
    (void)data;
    analysis->response.limit = analysis->request->budget ? analysis->request->budget : default_budget(analysis);
    analysis->expected_runs = (double)analysis->response.limit;
    return analysis_check_budget(analysis, response_replications(&analysis->response) + fresh_runs(analysis));
}

/* The replications that the search has used would flatter its winner, which was chosen for its luck with them too.
 * Returns the outputs of each fresh one, or NULL if one fails. */
static const double *run_afresh(Analysis *analysis, const double *values, const double **means)
{
    Response *response = &analysis->response;
    const uint64_t runs = response_replications(response);
    Evaluation fresh = {{values, .detail.skipped = runs},
                        NEW_ARRAY(analysis->arena, double, response->output_count),
                        .each = arena_alloc(analysis->arena, runs, response->output_count * sizeof(double))};
    if (!oracle_evaluate(response_oracle(response), &fresh, 1) || fresh.status != EVALUATION_DONE)
        return NULL;
    *means = fresh.outputs;
    return fresh.each;
}

static void measure_again(Analysis *analysis, OptimiseResult *result)
{
    const size_t width = analysis->response.output_count, conditions = result->conditions.constraints.count;
    const uint64_t runs = response_replications(&analysis->response);
    const double *each = runs > 1 ? run_afresh(analysis, result->optimum.best.values, &result->outputs) : NULL;
    if (!each)
        return;
    result->was_measured_again = true;
    result->margins = NEW_ARRAY(analysis->arena, double, width);
    result->condition_margins = NEW_ARRAY(analysis->arena, double, conditions);
    for (size_t i = 0; i < width; i++)
        result->margins[i] = student_margin(each + i, NULL, width, runs);
    for (size_t i = 0; i < conditions; i++) {
        const Constraint *constraint = &result->conditions.constraints.items[i];
        result->condition_margins[i] =
            student_margin(each + constraint->lesser, each + constraint->greater, width, runs);
    }
    const double *each_before =
        result->before ? run_afresh(analysis, result->optimum.own.values, &result->before) : NULL;
    result->before = each_before ? result->before : NULL;
    result->gain_margin = each_before ? student_margin(each, each_before, width, runs) : 0;
}

static void work(Analysis *analysis, void *data)
{
    OptimiseResult *result = data;
    Response *response = &analysis->response;
    const OptimisationProblem problem = {analysis->space,
                                         response->output_count,
                                         result->request->maximises,
                                         result->conditions.constraints.items,
                                         result->conditions.constraints.count,
                                         analysis->is_rough};
    response->limit -= fresh_runs(analysis);
    result->optimum = optimiser_search(&problem, response, analysis->arena);
    response->limit += fresh_runs(analysis);
    if (!isfinite(result->optimum.best.rank.violation)) {
        failed_runs_report(analysis, NULL);
        return;
    }
    result->outputs = result->optimum.best.outputs;
    if (analysis->has_own_point && isfinite(result->optimum.own.rank.violation))
        result->before = result->optimum.own.outputs;
    measure_again(analysis, result);
    optimise_report(analysis, result);
    single_run_finish(analysis, result->optimum.best.values);
    single_run_add_printed(analysis, result->optimum.best.values);
    optimise_cautions(analysis, result);
    if (optimise_result_is_feasible(result))
        save_model(analysis, result->optimum.best.values);
}

bool optimise_job(Job *job, const OptimiseRequest *request)
{
    OptimiseResult result = {.request = request};
    return analysis_perform(job, &request->common, (AnalysisMethod){prepare, check, work, &result});
}
