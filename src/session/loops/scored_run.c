#include "src/session/loops/scored_run.h"

#include "runtime/base/i18n.h"
#include "runtime/driver/driver.h"

/* Between looks at the progress, a run computes about this many values. */
enum { VALUES_A_LOOK = 1 << 16 };

/* Returns false if the model is refused. */
static bool take_steps(const ScoredRun *scored, Job *job)
{
    Run *run = scored->run;
    const ProgressDisplay *progress = &job->request.progress;
    const uint64_t stride = 1 + VALUES_A_LOOK / (1 + run->model->slot_count);
    while (!run->failed) {
        if (!link_recorder_take(scored->recorder, run))
            return false;
        if (run->step % stride == 0 && progress_is_due(progress))
            progress_show_run(progress, run);
        if (job_is_interrupted(job) || !run_step(run))
            break;
    }
    return true;
}

bool scored_run_make(ScoredRun *scored, Job *job, LinkPurpose purpose, Dialogue dialogue)
{
    scored->arena = arena_new();
    scored->recorder = link_recorder_new(job->model, purpose, scored->arena, job->diagnostics);
    if (!scored->recorder)
        return false;
    RunOptions options = job->request.run_options;
    options.diagnostics = job->diagnostics;
    options.dialogue = dialogue;
    progress_begin(&job->request.progress);
    const Run *run = scored->run = run_start(scored->recorder->log.model, &options);
    const bool is_accepted = take_steps(scored, job);
    progress_clear(&job->request.progress);
    scored->ending = run->failed ? ENDING_FAILED : is_accepted && !run->last ? ENDING_INTERRUPTED : ENDING_FINISHED;
    if (scored->ending == ENDING_INTERRUPTED)
        diagnose_error(job->diagnostics, NO_SPAN, _("the run was interrupted at time %s"),
                       number_exact(run_time(run)).text);
    return is_accepted;
}

void scored_run_free(ScoredRun *scored)
{
    run_free(scored->run);
    arena_free(scored->arena);
    *scored = (ScoredRun){0};
}
