/* Each run of the file in turn becomes a design, whose rounds go to an executor. This thread only reads the batches, in
 * order, so the output does not depend on how the work was shared. The outputs are opened at the first design that
 * compiles, so that a model with a mistake leaves every file as it was. */
#include "src/session/study/study.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/session/rerun_changes.h"
#include "src/session/results.h"
#include "src/session/study/digest.h"
#include "src/session/study/overridden.h"
#include "src/session/study/reader.h"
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
    Rounds rounds;
    Executor *executor;
    Batch received;
    StudyReader reader;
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

/* CSV needs the columns of all designs before its first row. The errors are left for each one's own turn. */
static void expect_designs(Study *study, size_t first)
{
    for (size_t run = first; run < job_run_count(study->job); run++) {
        Diagnostics *ignored = diagnostics_new();
        study->scratch = arena_new();
        const Design *design = compile_design(study, run, study->scratch, ignored);
        const StudyRows rows = {design, study->request, .output = study->output};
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

/* Returns whether every process says yes. The others always do where only the first can know the answer. */
static bool all_agree(const Cluster *cluster, bool yes)
{
    return cluster_is_single(cluster) ? yes : cluster->agree(yes, 0) == AGREEMENT_FULL;
}

static bool start_round(const Study *study)
{
    const bool started = executor_start(study->executor, false);
    if (!started)
        diagnose_error(study->job->diagnostics, NO_SPAN, _("cannot start a thread: %s"), strerror(errno));
    return started;
}

static bool start_first_round(Study *study)
{
    rounds_begin(&study->rounds, study->design, study->request, study->job->model_arena);
    study->executor = executor_new(&study->rounds.design, study->pool, study->cluster->share);
    return start_round(study);
}

/* Returns whether this process could go on to another round. */
static bool finish_round(Study *study)
{
    const Cluster *cluster = study->cluster;
    if (cluster->share.process > 0) {
        cluster->serve(study->executor);
        return executor_finish(study->executor);
    }
    const bool wants_more = study_reader_gather(&study->reader, cluster, study->executor, &study->received);
    if (!executor_finish(study->executor))
        memory_exhausted();
    return wants_more;
}

/* The first round has been started. The next is planned even after an interrupt, so that the reader misses its runs. */
static void make_rounds(Study *study)
{
    const Cluster *cluster = study->cluster;
    for (bool goes_on = true; goes_on;) {
        const bool is_able = finish_round(study);
        const bool is_precise = rounds_at_checkpoint(&study->rounds) &&
                                all_agree(cluster, cluster->share.process > 0 || study_reader_judge(&study->reader));
        goes_on = rounds_next(&study->rounds, is_precise) && all_agree(cluster, is_able && start_round(study));
    }
}

static void make_rounds_and_report(Study *study, size_t run)
{
    study->made[run] = true;
    study->reader = (StudyReader){study->job, &study->rounds, .executor = study->executor};
    study_reader_begin(&study->reader, study->output, run);
    make_rounds(study);
    rerun_changes_warn(study->job, run);
    overridden_warn(study->job, study->request, study->design, run);
    study->abandoned |= !study_reader_end(&study->reader);
}

static void release_design(Study *study)
{
    executor_free(study->executor);
    study->executor = NULL;
    study_reader_release(&study->reader);
}

static void make_studies(void *data)
{
    Study *study = data;
    const Cluster *cluster = study->cluster;
    study->pool = thread_pool_new(study->request->threads);
    for (size_t i = 0; i < job_run_count(study->job); i++) {
        const size_t run = job_first_run(study->job) + i;
        const bool ready = !study->abandoned && prepare(study, run) && start_first_round(study);
        const uint64_t digest = ready && !cluster_is_single(cluster) ? digest_of_design(study->design) : 0;
        if (cluster_agree(cluster, ready, digest, study->job->diagnostics)) {
            if (cluster->share.process == 0)
                make_rounds_and_report(study, run);
            else
                make_rounds(study);
        }
        release_design(study);
    }
}

bool study_job(Job *job, const StudyRequest *request)
{
    const Cluster single = {.share = WHOLE_SHARE};
    Study study = {job, request, .cluster = job->request.cluster ? job->request.cluster : &single};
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
