/* imitak run: makes each run of the file, with its questions and pauses on the console. */
#include "src/cli/commands.h"

#include "runtime/base/i18n.h"
#include "src/session/results.h"
#include "src/session/run.h"

#include <unistd.h>

Status command_run(const Options *options, Job *job)
{
    if (!results_check_paths(job))
        return STATUS_WRONG_CALL;
    const RunRequest request = {.trace_path = options->trace,
                                .trace_origin = "--trace",
                                .files_origin = "-o",
                                .no_rows_hint = _("give --every, as in --every 1"),
                                .pause = isatty(STDIN_FILENO) && isatty(STDERR_FILENO) ? repl_pause : NULL};
    return run_job(job, &request) ? STATUS_DONE : STATUS_FAULT;
}
