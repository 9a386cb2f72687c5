/* Prepares an experiment, and frees it. */
#include "src/library/experiment.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"
#include "runtime/driver/driver.h"
#include "src/command/option_values.h"
#include "src/session/analysis/parameters.h"
#include "src/study/parameter.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const ImitakModel *model;
    const char *const *parameters, *const *outcomes, *const *words;
    SampleTimes times;
    ImitakExperiment *experiment;
    Run *base; /* This run at step 0 has the model's own values. */
} Preparing;

/* Each parameter is compiled and checked at the model's own value, which does not depend on any row's being good. */
static bool add_factors(Preparing *work)
{
    const Job *own = &work->model->job;
    Arena *arena = work->experiment->job.arena;
    work->base = run_start(own->model, &work->experiment->request.run_options);
    for (const char *const *name = work->parameters; name && *name; name++) {
        const Setting found = parameter_find(own->model, program_respell(own->program, *name, arena), arena);
        if (!parameters_check(found, "parameters", work->experiment->job.diagnostics))
            return false;
        const double value = parameters_value(work->base, own->program, *name, arena);
        const Factor factor = {arena_copy_string(arena, *name), 1,
                               arena_copy(arena, &(double){isfinite(value) ? value : 1}, 1, sizeof value),
                               .is_only_set = found.has_element && parameter_is_settable(own->model, found)};
        VEC_PUSH(arena, work->experiment->request.factors, factor);
    }
    return true;
}

static bool add_outcomes(const Preparing *work)
{
    Job *job = &work->experiment->job;
    Outcomes *outcomes = &work->experiment->request.overrides.outcomes;
    for (const char *const *text = work->outcomes; text && *text; text++) {
        const Expr *expr =
            program_parse_outcome(work->model->job.program, (Override){*text, "of"}, job->arena, job->diagnostics);
        if (!expr)
            return false;
        VEC_PUSH(job->arena, *outcomes, expr);
    }
    if (!outcomes->count)
        diagnose_error(job->diagnostics, NO_SPAN, _("there is no outcome to evaluate"));
    return outcomes->count > 0;
}

static bool check_times(SampleTimes times, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < times.count; i++)
        if (!isfinite(times.items[i]) || (i && times.items[i] <= times.items[i - 1])) {
            diagnose_error(diagnostics, NO_SPAN, _("the times must be finite and must rise, and %s does not"),
                           number_exact(times.items[i]).text);
            return false;
        }
    return true;
}

/* A parameter that an option overrules would leave every row with the same results. */
static bool check_names(const Preparing *work)
{
    Job *job = &work->experiment->job;
    const Options *options = &work->experiment->options;
    Map claims = option_claims_of_quantities(options, job->arena, job->diagnostics);
    bool distinct = true;
    for (const char *const *name = work->parameters; name && *name; name++)
        distinct &= option_claim(&claims, *name, "parameters", job->arena, job->diagnostics);
    return distinct && option_names_are_distinct(options, job->arena, job->diagnostics);
}

static DesignRequest first_request(const Preparing *work)
{
    const ImitakExperiment *experiment = work->experiment;
    const Options *options = &experiment->options;
    const double *times = arena_copy(experiment->job.arena, work->times.items, work->times.count, sizeof(double));
    return (DesignRequest){.program = work->model->job.program,
                           .run = job_first_run(&experiment->job),
                           .overrides = options->overrides,
                           .draws = options->draw.items,
                           .draw_count = options->draw.count,
                           .factor_origin = "parameters",
                           .draw_origin = "--draw",
                           .replications = options->runs,
                           .final = true,
                           .sample_times = {times, work->times.count},
                           .run_options = options->run_options};
}

static ImitakStatus open_experiment(Preparing *work)
{
    ImitakExperiment *experiment = work->experiment;
    Job *job = &experiment->job;
    const Amendment amendment = {COMMAND_STUDY, work->words,
                                 OPTION_BIT(OPTION_RUNS) | OPTION_BIT(OPTION_DRAW) | OPTION_BIT(OPTION_THREADS)};
    if (!model_open_job(work->model, amendment, &experiment->options, job) ||
        !check_times(work->times, job->diagnostics) || !check_names(work))
        return IMITAK_REFUSED;
    experiment->request = first_request(work);
    if (!add_factors(work) || !add_outcomes(work) ||
        !(experiment->design = variants_compile_design(&experiment->request, job->arena, job->diagnostics)))
        return IMITAK_FAILED;
    const uint64_t replication = experiment->options.run_options.replication;
    experiment->design->first_replication = replication ? replication - 1 : 0;
    experiment->pool = thread_pool_new(experiment->options.threads);
    experiment->runs =
        experiment_of_design(&experiment->request, experiment->design, experiment->pool, job->diagnostics);
    return IMITAK_OK;
}

static ImitakStatus prepare(ImitakContext *context, void *data)
{
    Preparing *work = data;
    if (!model_check(context, work->model))
        return IMITAK_REFUSED;
    work->experiment = memory_alloc(1, sizeof *work->experiment);
    work->experiment->model = model_retain(work->model);
    const ImitakStatus status = open_experiment(work);
    diagnostics_send(work->experiment->job.diagnostics, context_listener(context));
    return status;
}

ImitakStatus imitak_experiment_new(ImitakContext *context, const ImitakModel *model, const char *const *parameters,
                                   const char *const *outcomes, const double *times, size_t time_count,
                                   const char *const *options, ImitakExperiment **experiment)
{
    Preparing work = {model, parameters, outcomes, options, .times = {times, time_count}};
    const ImitakStatus status = context_call(context, prepare, &work);
    run_free(work.base);
    *experiment = status == IMITAK_OK ? work.experiment : NULL;
    if (!*experiment)
        imitak_experiment_free(work.experiment);
    return status;
}

void imitak_experiment_free(ImitakExperiment *experiment)
{
    if (!experiment)
        return;
    experiment_free(experiment->runs);
    thread_pool_free(experiment->pool);
    job_close(&experiment->job);
    model_release(experiment->model);
    free(experiment);
}
