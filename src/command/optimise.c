/* imitak optimise: the constants that give the best outcome. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "src/command/analysis_options.h"
#include "src/session/analysis/optimise.h"

Status command_optimise(const Options *options, Job *job)
{
    const CommandCall call = {options, job};
    const size_t objectives = options->minimised.count + options->maximised.count;
    OptimiseRequest request = {.maximises = options->maximised.count > 0};
    if (!analysis_options_require(&call, objectives, _("--minimise or --maximise"), "--minimise COST") ||
        !analysis_options_require(&call, options->free.count, "--free", "--free CLERKS=1:20:1") ||
        !analysis_options_read(&call, job, &request.common))
        return STATUS_WRONG_CALL;
    if (objectives > 1) {
        diagnose_error(job->diagnostics, NO_SPAN, _("a search can have only one objective"));
        diagnose_hint(job->diagnostics, _("combine them in one expression, or limit the others with --where"));
        return STATUS_WRONG_CALL;
    }
    request.objective = request.maximises ? (Override){options->maximised.items[0], "--maximise"}
                                          : (Override){options->minimised.items[0], "--minimise"};
    for (size_t i = 0; i < options->conditions.count; i++)
        VEC_PUSH(job->arena, request.conditions, (Override){options->conditions.items[i], "--where"});
    return optimise_job(job, &request) ? STATUS_DONE : STATUS_FAULT;
}
