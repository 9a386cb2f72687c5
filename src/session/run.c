/* Each run of the file is compiled in its turn. The outputs are opened at the first one that compiles, so that a model
 * with a mistake leaves every file as it was. */
#include "src/session/run.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"
#include "runtime/driver/driver.h"
#include "src/report/report.h"
#include "src/report/trace.h"
#include "src/session/rerun_changes.h"
#include "src/session/results.h"

/* Between looks at the progress, a run computes about this many values. */
enum { VALUES_A_STRIDE = 1 << 22 };

typedef struct {
    Job *job;
    const RunRequest *request;
    bool several; /* More than one run was asked for. */
    Output *output;
    Exports *exports;
    OutputFile *trace_file;
    TraceWriter trace;
    bool incomplete; /* Some run has failed or was cut short. */
    bool *made;      /* Each run of the file has a flag, which is set when it begins. */
    Run *run;
} Runner;

/* CSV needs the columns of all runs before its first row. The errors are left for each run's own turn. */
static void expect_later_runs(Runner *runner, size_t first)
{
    Job *job = runner->job;
    if (!job->request.files.count && job->request.format != FORMAT_CSV)
        return;
    report_expect(runner->output, job->model);
    for (size_t index = first + 1; index < job_run_count(job); index++) {
        Diagnostics *ignored = diagnostics_new();
        if (job_compile_into(job, index, ignored))
            report_expect(runner->output, job->model);
        diagnostics_free(ignored);
    }
    job_compile(job, first);
}

static bool open_trace(Runner *runner)
{
    Job *job = runner->job;
    const RunRequest *request = runner->request;
    const char *path = request->trace_path;
    if (!job->model->scheme) {
        diagnose_error(job->diagnostics, NO_SPAN, _("%s needs a model with aggregates or processes"),
                       request->trace_origin);
        return false;
    }
    for (size_t i = 0; i < job->request.files.count; i++)
        if (file_is_same(path, job->request.files.items[i])) {
            diagnose_error(job->diagnostics, NO_SPAN, _("%s and %s both name the file \"%s\""), request->trace_origin,
                           request->files_origin, path);
            return false;
        }
    runner->trace_file = results_open_file(job, path);
    if (runner->trace_file)
        trace_begin(&runner->trace, runner->trace_file->stream, runner->several);
    return runner->trace_file != NULL;
}

static bool open_outputs(Runner *runner, size_t index)
{
    Job *job = runner->job;
    if (runner->request->trace_path && !open_trace(runner))
        return false;
    runner->output = results_open(job);
    if (!runner->output)
        return false;
    Words taken = {0};
    for (size_t i = 0; i < job->request.files.count; i++)
        VEC_PUSH(job->arena, taken, job->request.files.items[i]);
    if (runner->request->trace_path) {
        VEC_PUSH(job->arena, taken, runner->request->trace_path);
        output_protect(runner->output, runner->request->trace_path, _("the trace is written to that file"));
    }
    runner->exports = exports_new(runner->several, taken.items, taken.count, job->diagnostics);
    if (runner->several)
        expect_later_runs(runner, index);
    return job->model != NULL;
}

/* Passes on all that the present step has to show. Returns false if the run should not go on. */
static bool take_step(Runner *runner, Report *report, size_t index)
{
    Job *job = runner->job;
    const Run *run = runner->run;
    const bool has_messages = job->diagnostics->printed < job->diagnostics->list.count;
    const ProgressDisplay *progress = &job->request.progress;
    const bool shows_row = run->row_due && progress->among_rows;
    if (has_messages || shows_row)
        progress_clear(progress);
    if (runner->trace_file && !file_check(runner->trace_file))
        return false;
    if (!report_take(report, run) || (run->row_due && !run->failed && !exports_row(runner->exports, run)))
        return false;
    if (has_messages && !run->failed)
        job_print_diagnostics(job);
    if (run->paused && !run->failed && runner->request->pause && !runner->request->pause(job, index, runner->run))
        return false;
    /* Rows are a sign of life themselves, and so is a model that talks to the user. */
    if (!shows_row && !run->model->system.interactive && progress_is_due(progress))
        progress_show_run(progress, run);
    return !job_is_interrupted(job);
}

static void warn_of_blank_run(const Runner *runner)
{
    Diagnostics *diagnostics = runner->job->diagnostics;
    diagnose_warning(diagnostics, NO_SPAN, _("the run has no rows, because its printing period is 0"));
    if (runner->request->no_rows_hint)
        diagnose_hint(diagnostics, "%s", runner->request->no_rows_hint);
}

/* Returns false if no further run should be made. */
static bool simulate(Runner *runner, size_t index)
{
    Job *job = runner->job;
    const Model *model = job->model;
    if (!runner->request->skips_exports && !exports_begin_run(runner->exports, model, index + 1))
        return false;

    runner->made[index] = true;
    RunOptions options = job->request.run_options;
    options.diagnostics = job->diagnostics;
    options.trace = runner->trace_file ? &runner->trace.trace : NULL;
    const char *title = report_run_title(model->arena, model, runner->several, index + 1);
    runner->trace.run = runner->several ? title : NULL;
    Report *report = report_begin(runner->output, model, title, &options);
    if (model->shows_last_row)
        report_show_last_row(report);
    const uint64_t stride = report_stride(report, 1 + VALUES_A_STRIDE / (1 + model->slot_count));

    progress_begin(&job->request.progress);
    Run *run = runner->run = run_start(model, &options);
    /* The columns that were asked for take the place of the plots, so they are drawn where they cannot be printed. */
    if (job->request.overrides.print.text && !run->failed && run_quantity(run, QUANTITY_PRINT_PERIOD) == 0)
        report_draw_columns(report);
    const bool points = report_wants_points(report);
    bool wanted;
    while ((wanted = take_step(runner, report, index)) && run_advance(run, stride, points))
        ;
    progress_clear(&job->request.progress);

    const bool cut_short = !run->last && !run->failed;
    runner->incomplete |= cut_short || run->failed;
    if (!cut_short && !run->failed && !model->system.interactive && report_is_blank(report))
        warn_of_blank_run(runner);
    report_end(report, run, cut_short);
    wanted &= exports_end_run(runner->exports, run);
    if (cut_short && job_is_interrupted(job))
        diagnose_error(job->diagnostics, NO_SPAN, _("the run was interrupted at time %s"),
                       number_exact(run_time(run)).text);
    job_print_diagnostics(job);
    run_free(run);
    runner->run = NULL;
    return wanted || (job_is_interrupted(job) && !cut_short);
}

static void make_runs(void *data)
{
    Runner *runner = data;
    Job *job = runner->job;
    for (size_t i = 0; i < job_run_count(job); i++) {
        const size_t index = job_first_run(job) + i;
        if (!job_compile(job, index))
            continue;
        if (!runner->output) {
            job_catch_interrupts(job);
            if (!open_outputs(runner, index))
                return;
        }
        rerun_changes_warn(job, index);
        if (!simulate(runner, index))
            return;
    }
}

bool run_job(Job *job, const RunRequest *request)
{
    if (!job_read(job))
        return false;

    Runner runner = {.job = job,
                     .request = request,
                     .several = job_run_count(job) > 1,
                     .made = NEW_ARRAY(job->arena, bool, program_run_count(job->program))};
    if (!memory_guard(make_runs, &runner)) {
        progress_clear(&job->request.progress);
        run_free(runner.run);
        output_abandon(runner.output);
        exports_abandon(runner.exports);
        file_discard(runner.trace_file);
        memory_exhausted();
    }
    if (!runner.output) {
        file_discard(runner.trace_file);
        return false;
    }
    runner.incomplete |= results_omit_runs(job, runner.made, runner.output, runner.exports);
    bool written = exports_close(runner.exports);
    written &= results_close(job, runner.output);
    written &= !runner.trace_file || file_close(runner.trace_file, !runner.incomplete);
    return written;
}
