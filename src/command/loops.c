/* imitak loops: the feedback loops, and which of them drives the behaviour when. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "src/session/loops/loops.h"
#include "src/session/results.h"

Status command_loops(const Options *options, Job *job)
{
    if (!results_check_paths(job))
        return STATUS_WRONG_CALL;
    const LoopsRequest request = {options->over_time, _("choose another with --run N")};
    return loops_job(job, &request) ? STATUS_DONE : STATUS_FAULT;
}
