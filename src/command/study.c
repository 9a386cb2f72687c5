/* imitak study: replications, sweeps and random parameters. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "src/command/command_line.h"
#include "src/command/study_options.h"
#include "src/session/results.h"
#include "src/session/study/study.h"

Status command_study(const Options *options, Job *job)
{
    const CommandCall call = {options, job};
    StudyRequest request = {.draws = options->draw,
                            .factor_origin = "--vary",
                            .draw_origin = "--draw",
                            .replications = options->runs,
                            .final = options->final,
                            .each = options->each,
                            .threads = options->threads,
                            .block = options->block,
                            .no_rows_hint = _("give --final or --every"),
                            .repeating_command = command_line_repeating,
                            .data = &call};
    if (!results_check_paths(job) || !study_options_read(options, &request, job->arena, job->diagnostics))
        return STATUS_WRONG_CALL;
    return study_job(job, &request) ? STATUS_DONE : STATUS_FAULT;
}
