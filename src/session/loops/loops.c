/* Loops are named by their rank in a run, so the names of two runs would not match, and only one is analysed. */
#include "src/session/loops/loops.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/report/loops/loop_report.h"
#include "src/report/report.h"
#include "src/session/loops/scored_run.h"
#include "src/session/results.h"

typedef struct {
    Job *job;
    const LoopsRequest *request;
    Output *output;
    ScoredRun scored;
    Section *section; /* It is NULL once the output owns it. */
    bool is_reported;
} LoopsJob;

static void report_loops(void *data)
{
    LoopsJob *work = data;
    Job *job = work->job;
    const Model *model = job->model;
    report_protect_files(work->output, &model->system);
    if (!scored_run_make(&work->scored, job, LINKS_IN_FEEDBACK, job->request.run_options.dialogue) ||
        !work->scored.recorder->network.nodes.count)
        return;
    Section *section = work->section = section_new(report_run_title(model->arena, model, false, 0));
    section->model = model;
    const LoopReport report = {section, loops_find(work->scored.recorder, section->arena), work->request->over_time,
                               model->system.quantities[QUANTITY_TIME]->units};
    loop_report_prepare(&report, job->diagnostics);
    report_describe_run(section, work->scored.run, work->scored.ending == ENDING_INTERRUPTED);
    scored_run_free(&work->scored);
    work->section = NULL;
    loop_report_write(&report, work->output);
    work->is_reported = true;
}

static void choose_run(Job *job, const LoopsRequest *request)
{
    const size_t count = job_run_count(job);
    if (count == 1)
        return;
    job->request.run = 1;
    diagnose_info(job->diagnostics,
                  P_("the file has %zu run, and these are the loops of the first",
                     "the file has %zu runs, and these are the loops of the first", count),
                  count);
    diagnose_hint(job->diagnostics, "%s", request->run_hint);
}

bool loops_job(Job *job, const LoopsRequest *request)
{
    if (!job_load(job))
        return false;
    choose_run(job, request);
    job_catch_interrupts(job);
    LoopsJob work = {job, request, .output = results_open(job)};
    if (!work.output)
        return false;
    const bool had_memory = memory_guard(report_loops, &work);
    progress_clear(&job->request.progress);
    scored_run_free(&work.scored);
    section_free(work.section);
    if (work.is_reported)
        return results_close(job, work.output);
    output_abandon(work.output);
    if (!had_memory)
        memory_exhausted();
    return false;
}
