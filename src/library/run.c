/* Starts runs and steps them. */
#include "src/library/run.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/driver/driver.h"

#include <math.h>
#include <stdlib.h>

ImitakStatus run_refuse_handle(ImitakContext *context)
{
    return context_refuse(context, _("a handle does not belong to the model"));
}

static bool check_parameter(ImitakContext *context, const Model *model, const Variable *variable)
{
    if (!variable) {
        run_refuse_handle(context);
    } else if (!variables_is_parameter(model, variable)) {
        context_refuse(context, _("%s cannot be set as a run starts"), variable->name);
        diagnose_hint(context->diagnostics, _("compile the model again, with --set"));
    } else {
        return true;
    }
    return false;
}

bool run_check_value(ImitakContext *context, const Variable *variable, size_t element, double value)
{
    if (isfinite(value) || variable_has_hole(variable, element))
        return true;
    context_refuse(context, _("the value for %s is not a finite number"),
                   variable_element_name(context->arena, variable, element));
    return false;
}

static RunOptions options_with_streams(const ImitakModel *model, const ImitakStart *start)
{
    RunOptions options = model->options.run_options;
    options.has_seed |= start->has_seed != 0;
    options.seed = start->has_seed ? start->seed : options.seed;
    options.replication = start->replication ? start->replication : options.replication;
    return options;
}

bool run_read_start(ImitakContext *context, const ImitakModel *model, const ImitakStart *start, Arena *arena,
                    RunOptions *options)
{
    static const ImitakStart usual = {0};
    start = start ? start : &usual;
    *options = options_with_streams(model, start);
    Setting *settings = NEW_ARRAY(arena, Setting, start->count);
    options->settings = settings;
    const Variable *checked = NULL;
    for (size_t i = 0; i < start->count; i++) {
        const Variable *variable = variables_at(&model->index, start->handles[i], 1);
        if ((!variable || variable != checked) && !check_parameter(context, model->job.model, variable))
            return false;
        checked = variable;
        const Setting setting = {variable, start->values[i], variable->count > 1, start->handles[i] - variable->slot};
        if (!run_check_value(context, variable, setting.element, setting.value))
            return false;
        if (!variable_has_hole(variable, setting.element))
            settings[options->setting_count++] = setting;
    }
    return true;
}

ImitakStatus run_health(const ImitakRun *run)
{
    return run->exhausted ? IMITAK_NO_MEMORY : run->state->failed ? IMITAK_FAILED : IMITAK_OK;
}

typedef struct {
    const ImitakModel *model;
    const ImitakStart *start;
    ImitakRun *run;
} Starting;

static ImitakRun *open_run(Starting *work)
{
    ImitakRun *run = work->run = memory_alloc(1, sizeof *run);
    run->model = model_retain(work->model);
    run->diagnostics = diagnostics_new();
    return run;
}

static ImitakStatus begin_run(ImitakContext *context, void *data)
{
    Starting *work = data;
    if (!model_check(context, work->model))
        return IMITAK_REFUSED;
    ImitakRun *run = open_run(work);
    RunOptions options;
    if (!run_read_start(context, work->model, work->start, run->diagnostics->arena, &options))
        return IMITAK_REFUSED;
    options.diagnostics = run->diagnostics;
    options.interrupt = &context->interrupt;
    run->state = run_start(work->model->job.model, &options);
    run->state->options.interrupt = NULL;
    diagnostics_send(run->diagnostics, context_listener(context));
    return run->state->failed ? IMITAK_FAILED : context->interrupt ? IMITAK_INTERRUPTED : IMITAK_OK;
}

ImitakStatus imitak_begin(ImitakContext *context, const ImitakModel *model, const ImitakStart *start, ImitakRun **run)
{
    Starting work = {model, start, NULL};
    const ImitakStatus status = context_call(context, begin_run, &work);
    *run = status == IMITAK_OK ? work.run : NULL;
    if (!*run)
        imitak_run_free(work.run);
    return status;
}

static void start_run(void *data)
{
    Starting *work = data;
    ImitakRun *run = open_run(work);
    RunOptions options = options_with_streams(work->model, work->start);
    options.diagnostics = run->diagnostics;
    run->state = run_start(work->model->job.model, &options);
}

ImitakRun *imitak_start(const ImitakModel *model, uint64_t seed)
{
    Starting work = {model, &(ImitakStart){.has_seed = seed != 0, .seed = seed}, NULL};
    if (imitak_model_is_valid(model) && library_compute(start_run, &work))
        return work.run;
    imitak_run_free(work.run);
    return NULL;
}

void imitak_run_free(ImitakRun *run)
{
    if (!run)
        return;
    run_free(run->state);
    diagnostics_free(run->diagnostics);
    model_release(run->model);
    free(run);
}

typedef struct {
    ImitakRun *run;
    ContextWork *work;
    void *data;
} RunCall;

static void repeat_error(Diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity == SEVERITY_ERROR && i < diagnostics->printed)
            diagnostics->printed = i;
}

static ImitakStatus work_on_run(ImitakContext *context, void *data)
{
    const RunCall *call = data;
    ImitakRun *run = call->run;
    if (run->exhausted)
        return IMITAK_NO_MEMORY;
    if (run->state->failed)
        repeat_error(run->diagnostics);
    const ImitakStatus status = run->state->failed ? IMITAK_FAILED : call->work(context, call->data);
    diagnostics_send(run->diagnostics, context_listener(context));
    return run->state->failed ? IMITAK_FAILED : status;
}

ImitakStatus run_call(ImitakContext *context, ImitakRun *run, ContextWork *work, void *data)
{
    run->state->options.interrupt = &context->interrupt;
    const ImitakStatus status = context_call(context, work_on_run, &(RunCall){run, work, data});
    run->state->options.interrupt = NULL;
    run->exhausted = status == IMITAK_NO_MEMORY;
    return status;
}

static void step_run(void *state)
{
    run_step(state);
}

ImitakStatus imitak_step(ImitakRun *run)
{
    if (run_health(run) != IMITAK_OK)
        return run_health(run);
    if (run->state->last)
        return IMITAK_FINISHED;
    run->exhausted = !library_compute(step_run, run->state);
    return run_health(run);
}

typedef struct {
    Run *state;
    uint64_t steps;
    double until;
} Advancing;

static ImitakStatus advance_run(ImitakContext *context, void *data)
{
    const Advancing *work = data;
    Run *run = work->state;
    if (isnan(work->until))
        return context_refuse(context, _("the time to stop at is not a number"));
    if (run->last)
        return IMITAK_FINISHED;
    const uint64_t by_count = work->steps < UINT64_MAX - run->step ? run->step + work->steps : UINT64_MAX;
    const uint64_t by_time =
        isinf(work->until) ? (work->until > 0 ? UINT64_MAX : 0) : clock_last_step(&run->clock, work->until);
    const uint64_t end = by_count < by_time ? by_count : by_time;
    while (run->step < end && !run->last && !run->failed) {
        if (context->interrupt)
            return IMITAK_INTERRUPTED;
        run_advance(run, end - run->step, false);
    }
    return IMITAK_OK;
}

ImitakStatus imitak_advance(ImitakContext *context, ImitakRun *run, uint64_t steps, double until)
{
    return run_call(context, run, advance_run, &(Advancing){run->state, steps, until});
}

int imitak_run_diagnostic(const ImitakRun *run, size_t index, ImitakDiagnostic *diagnostic)
{
    return run && library_describe(run->diagnostics, index, diagnostic);
}
