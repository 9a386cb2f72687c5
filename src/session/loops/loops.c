/* CSV needs the columns of all runs before its first row, and those are the names of the loops. So every run is
 * analysed before the first is written. */
#include "src/session/loops/loops.h"

#include "runtime/base/memory.h"
#include "src/report/loops/loop_report.h"
#include "src/report/report.h"
#include "src/session/loops/scored_run.h"
#include "src/session/results.h"

typedef struct {
    Job *job;
    bool over_time;
    Output *output;
    ScoredRun scored;
    bool *made; /* Each run of the file has a flag, which is set once it has a report. */
    VEC(LoopReport) reports;
    size_t written; /* The output owns the sections of this many reports. */
} LoopsJob;

static void add_report(LoopsJob *work, size_t index)
{
    Job *job = work->job;
    const Model *model = job->model;
    VEC_PUSH(job->arena, work->reports, (LoopReport){.over_time = work->over_time});
    LoopReport *report = &work->reports.items[work->reports.count - 1];
    Section *section = report->section =
        section_new(report_run_title(model->arena, model, job_run_count(job) > 1, index + 1));
    report->time_units = arena_copy_string(section->arena, model->system.quantities[QUANTITY_TIME]->units);
    report->analysis = loops_find(work->scored.recorder, section->arena);
    loop_report_prepare(report, job->diagnostics);
    report_describe_run(section, work->scored.run, work->scored.ending == ENDING_INTERRUPTED);
    work->made[index] = true;
}

/* Returns false if no further run should be made. */
static bool analyse_run(LoopsJob *work, size_t index)
{
    Job *job = work->job;
    job_catch_interrupts(job);
    if (!work->output && !(work->output = results_open(job)))
        return false;
    report_protect_files(work->output, &job->model->system);
    if (scored_run_make(&work->scored, job, LINKS_IN_FEEDBACK) && work->scored.recorder->network.nodes.count)
        add_report(work, index);
    scored_run_free(&work->scored);
    return !job_is_interrupted(job);
}

static void analyse_runs(void *data)
{
    LoopsJob *work = data;
    Job *job = work->job;
    for (size_t i = 0; i < job_run_count(job); i++)
        if (job_compile(job, job_first_run(job) + i) && !analyse_run(work, job_first_run(job) + i))
            break;
    for (size_t i = 0; i < work->reports.count; i++)
        output_expect(work->output, &work->reports.items[i].section->headings);
    while (work->written < work->reports.count) {
        const LoopReport *report = &work->reports.items[work->written++];
        /* A page draws the diagram of one model, and only the last is still there. */
        report->section->model = work->written == work->reports.count ? job->model : NULL;
        loop_report_write(report, work->output);
    }
}

bool loops_job(Job *job, bool over_time)
{
    if (!job_read(job))
        return false;
    LoopsJob work = {job, over_time, .made = NEW_ARRAY(job->arena, bool, program_run_count(job->program))};
    if (!memory_guard(analyse_runs, &work)) {
        progress_clear(&job->request.progress);
        scored_run_free(&work.scored);
        for (size_t i = work.written; i < work.reports.count; i++)
            section_free(work.reports.items[i].section);
        output_abandon(work.output);
        memory_exhausted();
    }
    if (!work.reports.count) {
        output_abandon(work.output);
        return false;
    }
    results_omit_runs(job, work.made, work.output, NULL);
    return results_close(job, work.output);
}
