/* Gives the reports of the program's commands as texts and files. */
#include "src/library/run.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/driver/driver.h"
#include "src/report/report.h"
#include "src/session/results.h"

#include <string.h>

typedef struct {
    const ImitakModel *model;
    const char *command, *format;
    const char *const *words;
    const ImitakStart *start;

    Options options;
    Job job;
    FILE *stream; /* It writes into the context's report. */
    size_t length;
    Output *output;
    Run *run;
} Reporting;

static bool is_text(Format format)
{
    return format != FORMAT_WORKBOOK && format != FORMAT_PNG && format != FORMAT_PDF;
}

static bool read_format(Reporting *work)
{
    Job *job = &work->job;
    const char *format = work->options.format = work->format;
    const bool is_known = work->options.command == COMMAND_DIAGRAM
                              ? strcmp(format, "svg") == 0 || strcmp(format, "dot") == 0
                              : output_format_of(arena_printf(job->arena, "report.%s", format), &job->request.format) &&
                                    is_text(job->request.format);
    if (!is_known)
        diagnose_error(job->diagnostics, NO_SPAN, _("this report cannot be given as a text in the format \"%s\""),
                       format);
    return is_known;
}

static bool open_job(ImitakContext *context, Reporting *work, CommandId command, OptionSet allowed)
{
    Job *job = &work->job;
    if (!model_open_job(work->model, (Amendment){command, work->words, allowed}, &work->options, job) ||
        (work->format && !read_format(work)))
        return false;
    if (work->format && !(work->stream = open_memstream(&context->report, &work->length)))
        memory_exhausted();
    job->request.stream = work->stream;
    job->request.listener = context_listener(context);
    job->request.run_options.interrupt = &context->interrupt;
    return true;
}

static ImitakStatus finish_job(ImitakContext *context, Reporting *work, Status status)
{
    Diagnostics *diagnostics = work->job.diagnostics;
    diagnostics_send(diagnostics, context_listener(context));
    if (status == STATUS_WRONG_CALL)
        return IMITAK_REFUSED;
    const bool outlives_errors = work->options.command == COMMAND_STUDY && !context->interrupt;
    if (status == STATUS_DONE && (!diagnostics->errors || outlives_errors))
        return IMITAK_OK;
    return context->interrupt ? IMITAK_INTERRUPTED : IMITAK_FAILED;
}

static ImitakStatus perform_command(ImitakContext *context, void *data)
{
    static Command *const commands[COMMAND_COUNT + 1] = {
        [COMMAND_STUDY] = command_study,       [COMMAND_FIT] = command_fit,
        [COMMAND_OPTIMISE] = command_optimise, [COMMAND_SENSITIVITY] = command_sensitivity,
        [COMMAND_LOOPS] = command_loops,       [COMMAND_DIAGRAM] = command_diagram};
    const OptionSet refused =
        READING_OPTIONS | OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION);
    Reporting *work = data;
    const CommandId command = options_find_command(work->command);
    if (!model_check(context, work->model))
        return IMITAK_REFUSED;
    if (!commands[command])
        return context_refuse(context, _("the library has no command \"%s\""), work->command);
    if (command == COMMAND_STUDY && work->model->options.run_options.replication > 1)
        return context_refuse(context, _("the command %s has no option --%s"), work->command, "replication");
    if (!open_job(context, work, command, ~refused))
        return finish_job(context, work, STATUS_WRONG_CALL);
    return finish_job(context, work, commands[command](&work->options, &work->job));
}

/* The model's own code is run, and not a new compilation, since the settings are of its variables. */
static Status write_run(Reporting *work, RunOptions *options)
{
    Job *job = &work->job;
    job->program = job->request.program;
    const Model *model = job->model = work->model->job.model;
    if (!(work->output = results_open(job)))
        return STATUS_FAULT;
    Report *report = report_begin(work->output, model, report_run_title(job->arena, model, false, 0), options);
    if (model->shows_last_row)
        report_show_last_row(report);
    Run *run = work->run = run_start(model, options);
    while (report_take(report, run) && !job_is_interrupted(job) &&
           run_advance(run, report_stride(report, UINT64_MAX), report_wants_points(report)))
        ;
    report_end(report, run, !run->last && !run->failed);
    const bool written = results_close(job, work->output);
    work->output = NULL;
    return written ? STATUS_DONE : STATUS_FAULT;
}

static ImitakStatus report_run(ImitakContext *context, void *data)
{
    Reporting *work = data;
    Job *job = &work->job;
    RunOptions options;
    if (!model_check(context, work->model) ||
        !run_read_start(context, work->model, work->start, context->arena, &options))
        return IMITAK_REFUSED;
    if (!open_job(context, work, COMMAND_RUN,
                  OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_SPLIT) | OPTION_BIT(OPTION_DIGITS)) ||
        !results_check_paths(job))
        return finish_job(context, work, STATUS_WRONG_CALL);
    options.diagnostics = job->diagnostics;
    options.interrupt = &context->interrupt;
    return finish_job(context, work, write_run(work, &options));
}

static ImitakStatus make_report(ImitakContext *context, ContextWork *make, Reporting *work, const char **text)
{
    const ImitakStatus status = context_call(context, make, work);
    output_abandon(work->output);
    run_free(work->run);
    job_close(&work->job);
    context->exhausted |= work->stream && fclose(work->stream) != 0;
    if (text)
        *text = context->report && !context->exhausted ? context->report : "";
    return context->exhausted ? IMITAK_NO_MEMORY : status;
}

ImitakStatus imitak_command(ImitakContext *context, const ImitakModel *model, const char *command,
                            const char *const *options, const char *format, const char **text)
{
    return make_report(context, perform_command, &(Reporting){model, command, format, .words = options}, text);
}

ImitakStatus imitak_report(ImitakContext *context, const ImitakModel *model, const ImitakStart *start,
                           const char *const *options, const char *format, const char **text)
{
    return make_report(context, report_run, &(Reporting){model, .format = format, .words = options, .start = start},
                       text);
}
