/* The tasks that give what a command of the program would: on the page, or as a file. */
#include "src/serve/worker/tasks.h"

#include "src/cli/commands.h"
#include "src/report/file.h"
#include "src/report/format/html.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/model_job.h"
#include "src/session/results.h"
#include "src/session/run.h"

#include <string.h>
#include <unistd.h>

static Status run_without_exports(const Options *options, Job *job)
{
    const RunRequest request = {
        .trace_path = options->trace, .trace_origin = "--trace", .files_origin = "-o", .skips_exports = true};
    return results_check_paths(job) && run_job(job, &request) ? STATUS_DONE : STATUS_FAULT;
}

static Command *const commands[COMMAND_COUNT + 1] = {[COMMAND_RUN] = run_without_exports,
                                                     [COMMAND_STUDY] = command_study,
                                                     [COMMAND_FIT] = command_fit,
                                                     [COMMAND_OPTIMISE] = command_optimise,
                                                     [COMMAND_SENSITIVITY] = command_sensitivity,
                                                     [COMMAND_LOOPS] = command_loops,
                                                     [COMMAND_SCHEME] = command_scheme,
                                                     [COMMAND_DIAGRAM] = command_diagram,
                                                     [COMMAND_CONVERT] = command_convert};

void task_analyse(BrowserTask *task)
{
    const CommandId command = options_find_command(task_text(task, "command"));
    if (!command_is_analysis(command))
        task_refuse();
    if (!model_job_open(task, command))
        return;
    const bool finds_values = command == COMMAND_FIT || command == COMMAND_OPTIMISE;
    const char *json = finds_values ? model_job_add_output(task, "result.json") : NULL;
    Capture capture;
    model_job_open_view(task, &capture);
    commands[command](&task->options, &task->job);
    model_job_attach_view(task, &capture);
    FileGatherer files = model_job_gatherer(task);
    if (task->job.program)
        model_job_gather_all(&files, task->job.program, task->job.model);
    model_job_answer_files(task, &files);
    if (json && access(json, F_OK) == 0)
        answer_text(task, "json", task_read_file(task, json).bytes);
}

void task_diagram(BrowserTask *task)
{
    if (!model_job_open(task, COMMAND_DIAGRAM))
        return;
    Capture capture;
    FILE *stream = task->job.request.stream = capture_open(&capture);
    task->options.format = "svg";
    html_open_diagram(stream);
    const bool is_drawn = command_diagram(&task->options, &task->job) == STATUS_DONE;
    fputs("</div>\n", stream);
    if (is_drawn)
        model_job_attach_view(task, &capture);
}

void task_download(BrowserTask *task)
{
    const CommandId command = options_find_command(task_text(task, "command"));
    const char *name = task_text(task, "name");
    if (!commands[command] || strchr(name, '/') || !*file_extension(name))
        task_refuse();
    if (!task_check_name(task, name) || !model_job_open(task, command))
        return;
    const char *path = arena_printf(task->arena, "%s/%s", task->folder, name);
    if (task_flag(task, "trace"))
        task->options.trace = path;
    else
        model_job_add_output(task, name);
    commands[command](&task->options, &task->job);

    const char *partial = file_partial_name(task->arena, path);
    const bool is_partial = access(partial, F_OK) == 0;
    const Payload file =
        is_partial || access(path, F_OK) == 0 ? task_read_file(task, is_partial ? partial : path) : (Payload){0};
    if (!file.bytes)
        return;
    answer_text(task, "name", is_partial ? file_partial_name(task->arena, name) : name);
    answer_attach(task, file);
}
