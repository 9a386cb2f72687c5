/* imitak repl: a session on a terminal, or on the lines of a pipe; and the one that PAUSE opens in a run. */
#include "src/cli/commands.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/cli/dialogue.h"
#include "src/cli/interrupt.h"
#include "src/cli/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static SessionOptions options_for(const Job *job, size_t run)
{
    const bool on_terminal = isatty(STDIN_FILENO);
    SessionOptions options = {.out = stdout,
                              .err = stderr,
                              .out_width = job->request.stream_width,
                              .digits = job->request.digits,
                              .read = job->request.read,
                              .overrides = job->request.overrides,
                              .run = run,
                              .run_options = job->request.run_options,
                              .interactive = on_terminal,
                              .confirm = on_terminal ? terminal_confirm : NULL};
    options.run_options.dialogue = dialogue_on_console();
    options.run_options.interrupt = on_terminal ? interrupt_catch_all() : interrupt_catch();
    return options;
}

static bool read_script(Session *session, const atomic_int *interrupt)
{
    char *line = NULL;
    size_t size = 0;
    while (!session_has_quit(session) && !*interrupt && !ferror(stdout) && getline(&line, &size, stdin) >= 0) {
        line[strcspn(line, "\r\n")] = '\0';
        session_execute(session, line);
    }
    free(line);
    return session_finish(session) && !*interrupt;
}

Status command_repl(const Options *options, Job *job)
{
    const char *path = options->operand;
    if (path && strcmp(path, "-") == 0) {
        diagnose_error(job->diagnostics, NO_SPAN,
                       _("the REPL reads its commands from standard input, so the model must be a file"));
        return STATUS_WRONG_CALL;
    }
    if (path && !job_read(job))
        return STATUS_FAULT;
    const SessionOptions wanted = options_for(job, job_first_run(job));
    Session *session = session_new(&wanted);
    if (wanted.interactive)
        fprintf(stderr, "imitak %s. %s\n", PACKAGE_VERSION, _("Type :help for the commands, and :quit to leave."));
    if (path)
        session_load_text(session, path, program_text(job->program)->text);
    const bool done =
        wanted.interactive ? terminal_run_session(session) : read_script(session, wanted.run_options.interrupt);
    session_free(session);
    return done ? STATUS_DONE : STATUS_FAULT;
}

bool repl_pause(Job *job, size_t index, Run *run)
{
    const SessionOptions options = options_for(job, index);
    Session *session = session_new(&options);
    fflush(stdout);
    fprintf(stderr, _("Paused at time %s. Look around, or :set something; :quit goes on with the run."),
            number_exact(run_time(run)).text);
    fputc('\n', stderr);
    const bool goes_on =
        session_load_paused_run(session, program_text(job->program), run) && terminal_run_session(session);
    if (goes_on) {
        session_apply_changes(session, run);
        interrupt_catch();
    }
    session_free(session);
    return goes_on;
}
