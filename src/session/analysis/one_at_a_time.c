/* Moves each constant down and up with the others at their own values, so that a constant which is computed from it
 * follows. Most are moved by a setting in the one experiment. A number that needs compiling gets an experiment of its
 * own, in this process. */
#include "src/session/analysis/one_at_a_time.h"

#include "src/session/analysis/failed_runs.h"
#include "src/session/analysis/single_run.h"
#include "src/study/parameter.h"
#include "src/study/student.h"

/* One call keeps the outcomes of about so many runs. */
enum { RUNS_A_CALL = 1 << 12 };

static bool prepare(Analysis *analysis, void *data)
{
    return analysis_add_outcome(analysis, ((Swings *)data)->request->outcome);
}

static bool check(Analysis *analysis, void *data)
{
    return constants_list(analysis, &((Swings *)data)->constants);
}

static double moved_value(const Swings *swings, size_t number, size_t side)
{
    const double value = swings->constants.moved.items[number].setting.value, change = value * swings->request->share;
    return side ? value + change : value - change;
}

static void take_sides(Swings *swings, size_t number, const Evaluation *sides, uint64_t replications)
{
    Swing *swing = &swings->items[number];
    swing->is_known = sides[0].status != EVALUATION_NOT_MADE && sides[1].status != EVALUATION_NOT_MADE;
    for (size_t side = 0; side < 2; side++) {
        const bool is_done = sides[side].status == EVALUATION_DONE;
        swing->ends[side] = is_done ? *sides[side].outputs : NAN;
        swing->margins[side] =
            is_done && replications > 1 ? student_margin(sides[side].each, swings->each_base, 1, replications) : 0;
    }
    if (replications > 1 && isfinite(swing->ends[0] - swing->ends[1]))
        swing->margin = student_margin(sides[1].each, sides[0].each, 1, replications);
}

static Evaluation *new_sides(const Analysis *analysis, size_t numbers)
{
    double *unused;
    Evaluation *sides = evaluations_new(analysis->arena, 2 * numbers, 0, 1, &unused);
    for (size_t i = 0; i < 2 * numbers; i++)
        sides[i].each = NEW_ARRAY(analysis->arena, double, response_replications(&analysis->response));
    return sides;
}

static void move_by_settings(Analysis *analysis, Swings *swings)
{
    const uint64_t replications = response_replications(&analysis->response);
    const size_t most = 1 + RUNS_A_CALL / (2 * replications), total = swings->constants.moved.count;
    Evaluation *sides = new_sides(analysis, most);
    size_t *numbers = NEW_ARRAY(analysis->arena, size_t, most);
    for (size_t next = 0, count = 0; next < total && !analysis->response.stopped; count = 0) {
        for (; next < total && count < most; next++) {
            numbers[count] = next;
            count += swings->constants.moved.items[next].is_settable;
        }
        for (size_t i = 0; i < 2 * count; i++) {
            sides[i].trial.detail.setting = swings->constants.moved.items[numbers[i / 2]].setting;
            sides[i].trial.detail.setting.value = moved_value(swings, numbers[i / 2], i % 2);
        }
        oracle_evaluate(response_oracle(&analysis->response), sides, 2 * count);
        for (size_t i = 0; i < count; i++)
            take_sides(swings, numbers[i], sides + 2 * i, replications);
    }
}

/* A failure is restated as a setting, since the number is no factor of the analysis's own design. */
static void add_counts(Response *all, const Response *own, Setting setting)
{
    if (own->failures && !all->failures) {
        setting.value = *own->first_failure.trial.values;
        all->first_failure = own->first_failure;
        all->first_failure.trial.detail.setting = setting;
    }
    all->runs += own->runs;
    all->failures += own->failures;
    all->stopped |= own->stopped;
}

static void move_by_compiling(Analysis *analysis, Swings *swings, size_t number, Evaluation *sides)
{
    const MovedNumber *moved = &swings->constants.moved.items[number];
    const double values[] = {moved_value(swings, number, 0), moved_value(swings, number, 1)};
    Factor factor = {parameter_spelling(moved->setting, analysis->arena), 1, .list = &moved->setting.value};
    DesignRequest request = analysis->design;
    request.factors = (Factors){&factor, 1, 1};
    request.replications = response_replications(&analysis->response);
    Diagnostics *ignored = diagnostics_new();
    Response *all = &analysis->response, own = {experiment_new(&request, analysis->pool, ignored),
                                                all->arena,
                                                all->places,
                                                1,
                                                all->skipped,
                                                .limit = UINT64_MAX};
    if (own.experiment) {
        sides[0].trial.values = &values[0];
        sides[1].trial.values = &values[1];
        oracle_evaluate(response_oracle(&own), sides, 2);
        take_sides(swings, number, sides, request.replications);
        add_counts(all, &own, moved->setting);
    } else {
        name_list_add(&swings->constants.inseparable, moved->name);
    }
    experiment_free(own.experiment);
    diagnostics_free(ignored);
}

static bool measure_base(Analysis *analysis, Swings *swings)
{
    swings->each_base = NEW_ARRAY(analysis->arena, double, response_replications(&analysis->response));
    Evaluation base = {.outputs = &swings->base, .each = swings->each_base};
    oracle_evaluate(response_oracle(&analysis->response), &base, 1);
    if (base.status == EVALUATION_FAILED)
        failed_runs_report(analysis, NULL);
    return base.status == EVALUATION_DONE;
}

static void work(Analysis *analysis, void *data)
{
    Swings *swings = data;
    const size_t count = swings->constants.moved.count;
    analysis->expected_runs = (2 * (double)count + 1) * (double)response_replications(&analysis->response);
    if (!measure_base(analysis, swings))
        return;
    swings->items = NEW_ARRAY(analysis->arena, Swing, count);
    move_by_settings(analysis, swings);
    Evaluation *sides = new_sides(analysis, 1);
    for (size_t i = 0; i < count && !analysis->response.stopped; i++)
        if (!swings->constants.moved.items[i].is_settable) {
            move_by_compiling(analysis, swings, i, sides);
            analysis_show_progress(analysis, 0);
        }
    single_run_finish(analysis, NULL);
    swings_report(analysis, swings);
}

bool one_at_a_time_job(Job *job, const SensitivityRequest *request)
{
    Swings swings = {.request = request};
    return analysis_perform(job, &request->common, (AnalysisMethod){prepare, check, work, &swings});
}
