/* imitak loops: the feedback loops, and which of them drives the behaviour when. */
#include "src/cli/commands.h"

#include "src/cli/dialogue.h"
#include "src/session/loops/loops.h"
#include "src/session/results.h"

Status command_loops(const Options *options, Job *job)
{
    if (!results_check_paths(job))
        return STATUS_WRONG_CALL;
    job->request.run_options.dialogue = dialogue_on_console();
    return loops_job(job, options->over_time) ? STATUS_DONE : STATUS_FAULT;
}
