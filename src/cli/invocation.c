/* What happens around every command: the locale, the signals, the memory guard and the exit status. */
#include "src/cli/invocation.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/cli/dialogue.h"
#include "src/cli/folders.h"
#include "src/cli/interrupt.h"
#include "src/cli/progress_line.h"
#include "src/cli/usage.h"
#include "src/command/command_line.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>

typedef struct {
    int argc;
    char **argv;
    Command *const *commands;
    CommandId only;
    Options options;
    Job job;
    ProgressLine progress;
    Status status;
} Invocation;

static Format format_named(const char *name)
{
    return strcmp(name, "csv") == 0 ? FORMAT_CSV : strcmp(name, "json") == 0 ? FORMAT_JSON : FORMAT_TABLE;
}

static int terminal_width(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static JobRequest request_of(const Options *options, ProgressLine *progress, Arena *arena)
{
    /* Standard output gets the results unless there is -o without --format. */
    const bool prints = options->has_format || !options->outputs.count;
    JobRequest request = command_request(options);
    if (options->operand && strcmp(options->operand, "-") == 0) {
        request.path = "<stdin>";
        request.input = stdin;
    }
    if (options->command == COMMAND_RUN || options->command == COMMAND_LOOPS || options->command == COMMAND_DIAGRAM)
        request.run_options.dialogue = dialogue_on_console();
    request.read.library = folders_library(arena);
    request.stream = prints ? stdout : NULL;
    request.format = format_named(options->format);
    request.stream_width = terminal_width;
    request.command = command_line_as_typed(options, arena);
    request.messages = stderr;
    request.progress = progress_line_display(progress, prints);
    request.catch_interrupts = interrupt_catch;
    return request;
}

static Status dispatch(Invocation *call, Job *job)
{
    Options *options = &call->options;
    if (!options_parse(options, call->argc, call->argv, call->only, job->arena, job->diagnostics))
        return STATUS_WRONG_CALL;
    job->request = request_of(options, &call->progress, job->arena);
    if (options->version)
        usage_print_version();
    else if (options->help && (options->named_command || call->only != COMMAND_COUNT))
        usage_print_command(job->arena, options->command);
    else if (options->help)
        usage_print_program(job->arena);
    else if (call->commands[options->command])
        return call->commands[options->command](options, job);
    return STATUS_DONE;
}

/* A command that wrote through an Output has reported a failed write already. */
static void finish_results(Job *job)
{
    const int error = fflush(stdout) == 0 ? 0 : errno;
    if (!ferror(stdout) || job->diagnostics->errors)
        return;
    if (error)
        diagnose_error(job->diagnostics, NO_SPAN, _("cannot write the results: %s"), strerror(error));
    else
        diagnose_error(job->diagnostics, NO_SPAN, _("cannot write the results"));
}

static void perform(void *data)
{
    Invocation *call = data;
    Job *job = &call->job;
    job_open(job);
    bindtextdomain(TEXT_DOMAIN, folders_locale(job->arena));
    bind_textdomain_codeset(TEXT_DOMAIN, "UTF-8"); /* Messages quote the model, which is UTF-8 by then. */

    call->status = dispatch(call, job);
    finish_results(job);
    if (call->status == STATUS_DONE && job->diagnostics->errors)
        call->status = STATUS_FAULT;
}

Status invocation_main(int argc, char **argv, Command *const commands[COMMAND_COUNT], CommandId only)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    /* A closed pipe and a limit on the size of files become failed writes, which are reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    interrupt_prepare();

    Invocation call = {.argc = argc, .argv = argv, .commands = commands, .only = only, .job.request.messages = stderr};
    const bool had_memory = memory_guard(perform, &call);
    Job *job = &call.job;
    if (job->diagnostics)
        job_print_diagnostics(job);
    if (!had_memory)
        fprintf(stderr, "imitak: %s: %s\n", _("error"), _("out of memory"));

    job_close(job);
    return had_memory ? call.status : STATUS_FAULT;
}
