/* imitak run: compiles each run of the file in turn, and streams its rows to the outputs. A run that does not compile,
 * or fails, does not stop the others. The outputs are opened at the first one that compiles, so that a model with a
 * mistake leaves every file as it was. */
#include "src/cli/commands.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"
#include "src/cli/dialogue.h"
#include "src/cli/interrupt.h"
#include "src/cli/progress.h"
#include "src/cli/results.h"
#include "src/report/export.h"
#include "src/report/report.h"
#include "src/report/trace.h"

#include <string.h>
#include <unistd.h>

/* Between looks at the progress line, a run computes about this many values. */
enum { VALUES_A_STRIDE = 1 << 22 };

typedef struct {
    Job *job;
    bool several;
    const volatile sig_atomic_t *interrupt;
    Output *output;
    Exports *exports;
    OutputFile *trace_file;
    TraceWriter trace;
    bool incomplete; /* some run failed or was cut short */
    Run *run;
    Progress progress;
    bool rows_on_terminal; /* they are a sign of life themselves, and share the screen with the progress line */
} Session;

/* CSV needs the columns of all runs before its first row. The errors are left for each run's own turn. */
static void expect_later_runs(Session *session, size_t first)
{
    Job *job = session->job;
    if (!job->options.outputs.count && strcmp(job->options.format, "csv") != 0)
        return;
    report_expect(session->output, job->model);
    for (size_t index = first + 1; index < job_run_count(job); index++) {
        Diagnostics *unheard = diagnostics_new();
        if (job_compile_into(job, index, unheard))
            report_expect(session->output, job->model);
        diagnostics_free(unheard);
    }
    job_compile(job, first);
}

static bool open_trace(Session *session)
{
    Job *job = session->job;
    const char *path = job->options.trace;
    if (!job->model->scheme) {
        diagnose_error(job->diagnostics, NO_SPAN, _("--trace needs a model with aggregates or processes"));
        return false;
    }
    for (size_t i = 0; i < job->options.outputs.count; i++)
        if (file_is_same(path, job->options.outputs.items[i])) {
            diagnose_error(job->diagnostics, NO_SPAN, _("--trace and -o both name the file \"%s\""), path);
            return false;
        }
    session->trace_file = results_open_file(job, path);
    if (session->trace_file)
        trace_begin(&session->trace, session->trace_file->stream, session->several);
    return session->trace_file != NULL;
}

static bool open_outputs(Session *session, size_t index)
{
    Job *job = session->job;
    if (job->options.trace && !open_trace(session))
        return false;
    session->output = results_open(job, session->several);
    if (!session->output)
        return false;
    session->exports = exports_new(session->several, job->diagnostics);
    if (session->several)
        expect_later_runs(session, index);
    return job->model != NULL;
}

static void show_progress(Session *session)
{
    const Run *run = session->run;
    const double start = run->clock.start, time = run_time(run);
    const double share = run->model->has_length ? (time - start) / (run_quantity(run, QUANTITY_LENGTH) - start) : NAN;
    progress_show(&session->progress, share, _("time %s"), number_short(time).text);
}

/* Passes on all that the present step has to show. Returns false if the run should not go on. */
static bool take_step(Session *session, Report *report)
{
    Job *job = session->job;
    const Run *run = session->run;
    const bool has_news = job->diagnostics->printed < job->diagnostics->list.count;
    const bool shows_row = run->row_due && session->rows_on_terminal;
    if (has_news || shows_row)
        progress_clear(&session->progress);
    if (session->trace_file && !file_check(session->trace_file))
        return false;
    if (!report_take(report, run) || (run->row_due && !run->failed && !exports_row(session->exports, run)))
        return false;
    if (has_news && !run->failed)
        job_print_diagnostics(job);
    if (!shows_row && progress_is_due(&session->progress))
        show_progress(session);
    return !*session->interrupt;
}

static const char *title_of_run(const Session *session, size_t index)
{
    const Model *model = session->job->model;
    if (model->run_title && *model->run_title)
        return model->run_title;
    return session->several ? arena_printf(model->arena, "%zu", index + 1) : NULL;
}

/* Returns false if no further run should be made. */
static bool simulate(Session *session, size_t index)
{
    Job *job = session->job;
    const Model *model = job->model;
    if (!exports_begin_run(session->exports, model, index + 1))
        return false;

    RunOptions options = job->options.running;
    options.diagnostics = job->diagnostics;
    options.dialogue = dialogue_on_console();
    options.interrupt = session->interrupt;
    options.trace = session->trace_file ? &session->trace.trace : NULL;
    const char *title = title_of_run(session, index);
    session->trace.run = session->several ? title : NULL;
    Report *report = report_begin(session->output, model, title, &options);
    const uint64_t stride = report_stride(report, 1 + VALUES_A_STRIDE / (1 + model->slot_count));
    const bool points = report_wants_points(report);

    session->progress = progress_start();
    session->progress.enabled &= !model->system.interactive;
    Run *run = session->run = run_start(model, &options);
    bool wanted;
    while ((wanted = take_step(session, report)) && run_advance(run, stride, points))
        ;
    progress_clear(&session->progress);

    const bool cut_short = !run->last && !run->failed;
    session->incomplete |= cut_short || run->failed;
    report_end(report, run, cut_short);
    wanted &= exports_end_run(session->exports, run);
    if (cut_short && *session->interrupt)
        diagnose_error(job->diagnostics, NO_SPAN, _("the run was interrupted at time %s"),
                       number_exact(run_time(run)).text);
    job_print_diagnostics(job);
    run_free(run);
    session->run = NULL;
    return wanted || (*session->interrupt && !cut_short);
}

static void make_runs(void *data)
{
    Session *session = data;
    Job *job = session->job;
    for (size_t i = 0; i < job_run_count(job); i++) {
        const size_t index = job_first_run(job) + i;
        if (!job_compile(job, index))
            continue;
        if (!session->output) {
            session->interrupt = interrupt_catch();
            if (!open_outputs(session, index))
                return;
        }
        if (!simulate(session, index))
            return;
    }
}

Status command_run(Job *job)
{
    if (!results_check_paths(job))
        return STATUS_WRONG_CALL;
    if (!job_read(job))
        return STATUS_FAULT;

    const bool rows_shown = job->options.has_format || !job->options.outputs.count;
    Session session = {
        .job = job, .several = job_run_count(job) > 1, .rows_on_terminal = rows_shown && isatty(STDOUT_FILENO)};
    if (!memory_guard(make_runs, &session)) {
        progress_clear(&session.progress);
        run_free(session.run);
        output_abandon(session.output);
        exports_abandon(session.exports);
        file_discard(session.trace_file);
        memory_exhausted();
    }
    if (!session.output) {
        file_discard(session.trace_file);
        return STATUS_FAULT;
    }
    bool written = exports_close(session.exports);
    written &= output_close(session.output);
    written &= !session.trace_file || file_close(session.trace_file, !session.incomplete);
    return written ? STATUS_DONE : STATUS_FAULT;
}
