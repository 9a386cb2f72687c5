#include "src/session/job.h"

#include "runtime/base/i18n.h"
#include "src/compile/compile.h"

#include <string.h>

void job_open(Job *job)
{
    job->arena = arena_new();
    job->diagnostics = diagnostics_new();
}

void job_close(Job *job)
{
    arena_free(job->model_arena);
    if (job->program != job->request.program)
        program_free(job->program);
    diagnostics_free(job->diagnostics);
    arena_free(job->arena);
}

static Program *read_program(const JobRequest *request, Diagnostics *diagnostics)
{
    if (request->program)
        return request->program;
    if (request->text)
        return program_from_text(request->path, request->text, strlen(request->text), &request->read, diagnostics);
    if (request->input)
        return program_from_stream(request->path, request->input, &request->read, diagnostics);
    return program_read(request->path, &request->read, diagnostics);
}

bool job_read(Job *job)
{
    const JobRequest *request = &job->request;
    job->program = read_program(request, job->diagnostics);
    if (!job->program)
        return false;
    const size_t runs = program_run_count(job->program);
    if (request->run <= runs)
        return true;
    diagnose_error(job->diagnostics, NO_SPAN,
                   P_("there is no run %llu: %s has %zu run", "there is no run %llu: %s has %zu runs", runs),
                   (unsigned long long)request->run, request->path, runs);
    return false;
}

size_t job_first_run(const Job *job)
{
    return job->request.run ? job->request.run - 1 : 0;
}

size_t job_run_count(const Job *job)
{
    return job->request.run ? 1 : program_run_count(job->program);
}

void job_forget_model(Job *job)
{
    job->model = NULL;
    arena_free(job->model_arena);
    job->model_arena = NULL; /* The next line may run out of memory. */
    job->model_arena = arena_new();
}

Model *job_compile_into(Job *job, size_t run, Diagnostics *diagnostics)
{
    job_forget_model(job);
    job->plan = program_plan(job->program, run, &job->request.overrides, job->model_arena, diagnostics);
    if (job->plan.statements.count || job->plan.faulty)
        job->model = compile(&job->plan, job->model_arena, diagnostics);
    else
        diagnose_error(diagnostics, NO_SPAN, _("%s has no statements"), program_text(job->program)->name);
    return job->model;
}

Model *job_compile(Job *job, size_t run)
{
    job_compile_into(job, run, job->diagnostics);
    job_print_diagnostics(job);
    return job->model;
}

Model *job_load(Job *job)
{
    return job_read(job) ? job_compile(job, job_first_run(job)) : NULL;
}

static void make_way_for_message(const Job *job)
{
    progress_clear(&job->request.progress);
    if (job->request.stream)
        fflush(job->request.stream);
}

void job_print_list(const Job *job, Diagnostics *diagnostics)
{
    FILE *messages = job->request.messages;
    if (job->request.listener.take)
        diagnostics_send(diagnostics, job->request.listener);
    if (!messages)
        return;
    if (diagnostics->printed < diagnostics->list.count)
        make_way_for_message(job);
    diagnostics_print(diagnostics, messages);
    fflush(messages);
}

void job_print_diagnostics(Job *job)
{
    job_print_list(job, job->diagnostics);
}

void job_print_text(const Job *job, Severity severity, const char *text)
{
    if (job->request.listener.take)
        job->request.listener.take(job->request.listener.data, severity, text);
    if (!job->request.messages)
        return;
    make_way_for_message(job);
    fputs(text, job->request.messages);
}

void job_catch_interrupts(Job *job)
{
    if (job->request.catch_interrupts)
        job->request.run_options.interrupt = job->request.catch_interrupts();
    job->request.catch_interrupts = NULL;
}

bool job_is_interrupted(const Job *job)
{
    return job->request.run_options.interrupt && *job->request.run_options.interrupt;
}
