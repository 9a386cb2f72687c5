#include "src/study/search/response.h"

#include "runtime/base/memory.h"

#include <stdlib.h>

/* One call of the experiment has at most so many points. Each may need a model of its own if a parameter is compiled.
 */
enum { MOST_POINTS = 1 << 14, MOST_COMPILED_POINTS = 64 };

typedef struct {
    Response *response;
    Evaluation *evaluations;
    const Trial *trials;
    uint64_t visited;
} ResponseCall;

static void note_failure(const ResponseCall *call, const RunResult *result, FailureCause cause, size_t output)
{
    Response *response = call->response;
    call->evaluations[result->row].status = EVALUATION_FAILED;
    if (response->failures++)
        return;
    Trial trial = call->trials[result->row];
    const size_t inputs = experiment_design(response->experiment)->factors.count;
    trial.values = inputs ? arena_copy(response->arena, trial.values, inputs, sizeof(double)) : NULL;
    trial.detail.skipped += result->replication - 1;
    response->first_failure = (FailedRun){trial, cause, output};
}

/* The running mean of equal values is exact, as their sum divided by their count would not be. */
static void take_run(void *data, const RunResult *result)
{
    ResponseCall *call = data;
    const Response *response = call->response;
    Evaluation *evaluation = &call->evaluations[result->row];
    const uint64_t replication = result->replication;
    call->visited++;
    if (result->failed) {
        note_failure(call, result, FAILURE_FAULT, 0);
        return;
    }
    for (size_t i = 0; i < response->output_count; i++) {
        const OutputPlace place = response->places[i];
        const bool reached = place.line < result->line_count;
        const double value =
            reached ? result->lines[place.line * result->width + 1 + result->columns[place.column]] : NAN;
        if (!isfinite(value) && !place.is_optional) {
            note_failure(call, result, reached ? FAILURE_NOT_FINITE : FAILURE_ENDED_EARLY, i);
            return;
        }
        double *mean = &evaluation->outputs[i];
        *mean = replication == 1 ? value : *mean + (value / (double)replication - *mean / (double)replication);
        if (evaluation->each)
            evaluation->each[(replication - 1) * response->output_count + i] = value;
    }
    if (replication == response_replications(response) && evaluation->status != EVALUATION_FAILED)
        evaluation->status = EVALUATION_DONE;
}

static void make_call(Response *response, Evaluation *evaluations, size_t count)
{
    Trial *trials = memory_alloc(count, sizeof *trials);
    for (size_t i = 0; i < count; i++) {
        trials[i] = evaluations[i].trial;
        trials[i].detail.skipped += response->skipped;
    }
    const Design *design = experiment_design(response->experiment);
    ResponseCall call = {response, evaluations, trials, .visited = 0};
    response->runs_under_way = count * design->replications;
    response->stopped = !experiment_evaluate_trials(response->experiment, trials, count, take_run, &call);
    response->runs += call.visited;
    response->runs_under_way = 0;
    free(trials);

    /* An interrupt may have taken a replication from the middle of a point. */
    for (size_t i = 0; response->stopped && design->replications > 1 && i < count; i++)
        evaluations[i].status = EVALUATION_NOT_MADE;
}

uint64_t response_points_left(const Response *response)
{
    return response->limit > response->runs ? (response->limit - response->runs) / response_replications(response) : 0;
}

/* A call with many replications is kept short, so that an interrupt loses little. */
static size_t points_a_call(const Design *design)
{
    enum { MOST_RUNS = 1 << 10 };
    if (design->replications > 1)
        return (size_t)fmin(MOST_COMPILED_POINTS, ceil(MOST_RUNS / (double)design->replications));
    return design_has_compiled_factor(design) ? MOST_COMPILED_POINTS : MOST_POINTS;
}

static bool evaluate(void *data, Evaluation *evaluations, size_t count)
{
    Response *response = data;
    for (size_t i = 0; i < count; i++)
        evaluations[i].status = EVALUATION_NOT_MADE;
    const uint64_t left = response_points_left(response);
    const size_t allowed = count < left ? count : left, most = points_a_call(experiment_design(response->experiment));
    for (size_t first = 0; first < allowed && !response->stopped; first += most)
        make_call(response, evaluations + first, allowed - first < most ? allowed - first : most);
    response->exhausted |= allowed < count;
    return allowed == count && !response->stopped;
}

Oracle response_oracle(Response *response)
{
    return (Oracle){evaluate, response};
}
