/* Each run of the file in turn becomes a design, and goes to an executor. This thread only reads the batches, in order,
 * so the output does not depend on how the work was shared. The outputs are opened at the first design that compiles,
 * so that a model with a mistake leaves every file as it was. */
#include "src/session/study/study.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/report/report.h"
#include "src/session/results.h"
#include "src/session/study/digest.h"
#include "src/session/study/failures.h"
#include "src/session/study/rows.h"
#include "src/study/variants.h"

#include <errno.h>
#include <string.h>

typedef struct {
    Job *job;
    const StudyRequest *request;
    const Cluster *cluster;
    ThreadPool *pool;
    Output *output;
    bool *made;     /* Each run of the file has a flag, which is set when its study begins. */
    bool abandoned; /* No further design is wanted. */
    Arena *scratch; /* It holds a design that is compiled only for its columns. */

    /* These belong to the present design, which is in the job's model_arena. */
    Design *design;
    Executor *executor;
    Batch received;
    StudyRows rows;
    Failures failures;
    uint64_t finished, seed;
    bool has_rows;
} Study;

/* Every process must come to the same answer, though only the first has outputs, so it is read off the request. */
static bool draws_over_time(const JobRequest *request, const Design *design)
{
    if (design->final || design_run_count(design) / design->replications > MAX_TIME_LINES)
        return false;
    const bool plots = design->variants.items->model->graphs.count > 0;
    bool draws = request->stream && output_format_draws(request->format, plots);
    for (size_t i = 0; i < request->files.count; i++) {
        Format format;
        draws |= output_format_of(request->files.items[i], &format) && output_format_draws(format, plots);
    }
    return draws;
}

/* Runs may end at different times, so their last rows can be shown together only if no others are recorded. */
static bool shows_last_rows(const JobRequest *request, const Design *design)
{
    bool plain = !request->stream || request->format == FORMAT_TABLE;
    for (size_t i = 0; i < request->files.count; i++) {
        Format format;
        plain &= output_format_of(request->files.items[i], &format) && format == FORMAT_TABLE;
    }
    const Model *model = design->variants.items->model;
    return plain && model->shows_last_row && !model->graphs.count;
}

static Design *compile_design(const Study *study, size_t run, Arena *arena, Diagnostics *diagnostics)
{
    const StudyRequest *request = study->request;
    const Job *job = study->job;
    const DesignRequest wanted = {.program = job->program,
                                  .run = run,
                                  .overrides = job->request.overrides,
                                  .factors = request->factors,
                                  .draws = request->draws.items,
                                  .draw_count = request->draws.count,
                                  .factor_origin = request->factor_origin,
                                  .draw_origin = request->draw_origin,
                                  .replications = request->replications,
                                  .final = request->final,
                                  .block = request->block,
                                  .run_options = job->request.run_options};
    Design *design = variants_compile_design(&wanted, arena, diagnostics);
    if (design)
        design->final |= shows_last_rows(&job->request, design);
    if (design && draws_over_time(&job->request, design))
        design->plot_stride = design_choose_stride(design);
    return design;
}

static StudyRows rows_for(const Study *study, const Design *design)
{
    return (StudyRows){design, study->request, .output = study->output};
}

/* CSV needs the columns of all designs before its first row. The errors are left for each one's own turn. */
static void expect_designs(Study *study, size_t first)
{
    for (size_t run = first; run < job_run_count(study->job); run++) {
        Diagnostics *ignored = diagnostics_new();
        study->scratch = arena_new();
        const Design *design = compile_design(study, run, study->scratch, ignored);
        const StudyRows rows = rows_for(study, design);
        if (design)
            study_rows_expect(&rows);
        diagnostics_free(ignored);
        arena_free(study->scratch);
        study->scratch = NULL;
    }
}

static bool prepare(Study *study, size_t run)
{
    Job *job = study->job;
    job_forget_model(job);
    study->design = compile_design(study, run, job->model_arena, job->diagnostics);
    job_print_diagnostics(job);
    if (!study->design)
        return false;
    job_catch_interrupts(job);
    study->design->run_options.interrupt = job->request.run_options.interrupt;
    if (study->output || study->cluster->share.process > 0)
        return true;

    job->model = (Model *)study->design->variants.items->model;
    study->output = results_open(job);
    study->abandoned = !study->output;
    if (study->output && job_run_count(job) > 1 && study->request->each)
        expect_designs(study, run);
    return study->output != NULL;
}

static void take_record(Study *study, const Record *record)
{
    const ProgressDisplay *progress = &study->job->request.progress;
    const bool writes = study->request->each || record->index / study->design->replications != study->rows.point;
    if (writes && progress->among_rows)
        progress_clear(progress);
    study_rows_take(&study->rows, record);
    failures_take(&study->failures, record);
    study->finished += record->outcome == OUTCOME_FINISHED;
    study->has_rows |= record->row_count + record->point_count > 0;
    if (record->index == 0)
        study->seed = record->seed;
}

static void show_progress(const Study *study)
{
    const double share = executor_progress(study->executor), total = (double)design_run_count(study->design);
    progress_show(&study->job->request.progress, share, _("%.0f of %.0f runs"), floor(share * total), total);
}

static bool take_batch(void *data, const Batch *batch)
{
    Study *study = data;
    for (const Record *record = NULL; batch && !study->rows.outputs_failed && (record = batch_next(batch, record));)
        take_record(study, record);
    if (progress_is_due(&study->job->request.progress))
        show_progress(study);
    return !study->rows.outputs_failed && !job_is_interrupted(study->job);
}

static bool is_cut_short(const Study *study)
{
    return study->finished + study->failures.count < design_run_count(study->design);
}

/* A study in which some runs failed is still whole. */
static void end_section(Study *study)
{
    Section *section = study->rows.section;
    const uint64_t total = design_run_count(study->design), failed = study->failures.count;
    study_rows_finish(&study->rows);
    section_add_count(section, "seed", _("Seed"), study->seed);
    section_add_count(section, "replications", _("Replications"), study->design->replications);
    section_add_count(section, "finished", _("Runs finished"), study->finished);
    section_add_count(section, "failed", _("Runs failed"), failed);
    section->ending = is_cut_short(study) ? ENDING_INTERRUPTED : study->finished ? ENDING_FINISHED : ENDING_FAILED;
    if (study->finished < total)
        section->remark = arena_printf(section->arena, _("Runs that finished: %llu of %llu."),
                                       (unsigned long long)study->finished, (unsigned long long)total);
    output_end(study->output);
}

static void report_ending(Study *study)
{
    const uint64_t total = design_run_count(study->design);
    const bool cut_short = is_cut_short(study);
    Diagnostics *diagnostics = study->job->diagnostics;
    failures_finish(&study->failures);
    if (cut_short && !study->rows.outputs_failed) {
        diagnose_error(diagnostics, NO_SPAN, _("the study was interrupted when %llu of its %llu runs had finished"),
                       (unsigned long long)study->finished, (unsigned long long)total);
        if (!job_is_interrupted(study->job))
            diagnose_hint(diagnostics, _("another process was stopped, or ran out of memory"));
    } else if (study->finished && !study->has_rows) {
        diagnose_warning(diagnostics, NO_SPAN, _("the runs have no rows, because their printing period is 0"));
        if (study->request->no_rows_hint)
            diagnose_hint(diagnostics, "%s", study->request->no_rows_hint);
    }
    study->abandoned |= cut_short || study->rows.outputs_failed;
}

static void gather_and_report(Study *study, size_t run)
{
    Job *job = study->job;
    study->made[run] = true;
    study->rows = rows_for(study, study->design);
    study->failures = (Failures){job, study->request, study->design, .run = run};
    study->finished = 0;
    study->has_rows = false;
    progress_begin(&job->request.progress);
    const Model *model = study->design->variants.items->model;
    study_rows_begin(&study->rows, report_run_title(model->arena, model, job_run_count(job) > 1, run + 1));
    cluster_gather(study->cluster, study->executor, &study->received, take_batch, study);
    progress_clear(&job->request.progress);
    if (!executor_finish(study->executor))
        memory_exhausted();
    end_section(study);
    report_ending(study);
    job_print_diagnostics(job);
}

static bool start_runs(Study *study)
{
    study->executor = executor_new(study->design, study->pool, study->cluster->share);
    const bool started = executor_start(study->executor, false);
    if (!started)
        diagnose_error(study->job->diagnostics, NO_SPAN, _("cannot start a thread: %s"), strerror(errno));
    return started;
}

static void release_design(Study *study)
{
    executor_free(study->executor);
    study->executor = NULL;
    study_rows_release(&study->rows);
}

static void make_studies(void *data)
{
    Study *study = data;
    const Cluster *cluster = study->cluster;
    study->pool = thread_pool_new(study->request->threads);
    for (size_t i = 0; i < job_run_count(study->job); i++) {
        const size_t run = job_first_run(study->job) + i;
        const bool ready = !study->abandoned && prepare(study, run) && start_runs(study);
        const uint64_t digest = ready && !cluster_is_single(cluster) ? digest_of_design(study->design) : 0;
        if (cluster_agree(cluster, ready, digest, study->job->diagnostics)) {
            if (cluster->share.process == 0)
                gather_and_report(study, run);
            else
                cluster->serve(study->executor);
        }
        release_design(study);
    }
}

bool study_job(Job *job, const StudyRequest *request)
{
    const Cluster single = {.share = WHOLE_SHARE};
    Study study = {job, request, .cluster = request->cluster ? request->cluster : &single};
    const bool read = job_read(job);
    const uint64_t digest = read && !cluster_is_single(study.cluster) ? digest_of_job(job, request) : 0;
    if (!cluster_agree(study.cluster, read, digest, job->diagnostics))
        return false;

    study.made = NEW_ARRAY(job->arena, bool, program_run_count(job->program));
    const bool had_memory = memory_guard(make_studies, &study);
    release_design(&study);
    thread_pool_free(study.pool);
    batch_free(&study.received);
    if (!had_memory) {
        progress_clear(&job->request.progress);
        arena_free(study.scratch);
        output_abandon(study.output);
        memory_exhausted();
    }
    if (!study.output)
        return false;
    results_omit_runs(job, study.made, study.output, NULL);
    return results_close(job, study.output);
}
