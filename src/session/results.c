#include "src/session/results.h"

#include "runtime/base/i18n.h"
#include "src/session/overwrite.h"

#include <string.h>

bool results_check_paths(Job *job)
{
    for (size_t i = 0; i < job->request.files.count; i++) {
        Format format;
        if (!output_expect_format(job->request.files.items[i], &format, job->diagnostics))
            return false;
    }
    return true;
}

static bool spares_data(Job *job, const char *path)
{
    return overwrite_is_allowed(job->program, job->model, path, job->diagnostics);
}

/* The names of the files of figures are not known until the end, so the output is told what to spare. */
static void protect_data(const Job *job, Output *output)
{
    const DataPaths paths = overwrite_data_paths(job->program, job->model, job->arena);
    for (size_t i = 0; i < paths.count; i++)
        output_protect(output, paths.items[i], _("the model reads its data from that file"));
}

OutputFile *results_open_file(Job *job, const char *path)
{
    size_t count;
    const Source *const *sources = program_sources(job->program, &count);
    return spares_data(job, path) ? file_open(path, sources, count, job->diagnostics) : NULL;
}

Output *results_open(Job *job)
{
    const JobRequest *request = &job->request;
    for (size_t i = 0; i < request->files.count; i++)
        if (!spares_data(job, request->files.items[i]))
            return NULL;

    const char *title = job->model->title;
    OutputOptions *wanted = NEW(job->arena, OutputOptions);
    *wanted = (OutputOptions){
        .stream = request->stream,
        .format = request->format,
        .view = request->view,
        .stream_width = request->stream_width,
        .flush_rows = job->model->system.interactive,
        .paths = request->files.items,
        .path_count = request->files.count,
        .splits_figures = request->splits_figures,
        .digits = request->digits,
        .title = title ? arena_text(job->arena, title, strlen(title)) : NULL,
        .command = request->command,
        .several_runs = job_run_count(job) > 1,
        .interrupt = request->run_options.interrupt,
        .diagnostics = job->diagnostics,
    };
    wanted->sources = program_sources(job->program, &wanted->source_count);
    Output *output = output_open(wanted);
    if (output)
        protect_data(job, output);
    return output;
}

bool results_omit_runs(Job *job, const bool *made, Output *output, Exports *exports)
{
    enum { MOST_NAMED = 10 };
    const char *names = "";
    size_t count = 0;
    for (size_t run = 0; job_run_count(job) > 1 && run < job_run_count(job); run++) {
        if (made[run])
            continue;
        const char *own = program_run_title(job->program, run);
        const char *title = own ? own : arena_printf(job->arena, "%zu", run + 1);
        output_omit(output, title);
        if (exports)
            exports_omit(exports, title);
        if (count++ <= MOST_NAMED)
            names = arena_printf(job->arena, "%s%s%s", names, count > 1 ? ", " : "", count > MOST_NAMED ? "…" : title);
    }
    if (count && job->request.files.count)
        diagnose_warning(job->diagnostics, NO_SPAN, _("the results lack these runs: %s"), names);
    return count > 0;
}

bool results_close(Job *job, Output *output)
{
    const bool written = output_close(output);
    if (job_is_interrupted(job) && !job->diagnostics->errors)
        diagnose_error(job->diagnostics, NO_SPAN, _("the writing of the results was interrupted"));
    return written;
}
