/* Every process of a cluster prepares the same experiment. Only the first has outputs and searches, and the others make
 * its runs. */
#include "src/session/analysis/analysis.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/driver/driver.h"
#include "src/analyse/chance.h"
#include "src/session/analysis/answer.h"
#include "src/session/analysis/parameters.h"
#include "src/session/analysis/save.h"
#include "src/session/results.h"
#include "src/session/study/digest.h"

#include <gsl/gsl_errno.h>
#include <pthread.h>
#include <string.h>

typedef struct {
    Analysis analysis;
    AnalysisMethod method;
    const Cluster *cluster;
} AnalysisCall;

bool analysis_add_outcome(Analysis *analysis, Override typed)
{
    const Expr *expr =
        program_parse_outcome(analysis->job->program, typed, analysis->arena, analysis->job->diagnostics);
    if (expr)
        VEC_PUSH(analysis->arena, analysis->design.overrides.outcomes, expr);
    return expr != NULL;
}

bool analysis_check_budget(const Analysis *analysis, uint64_t least)
{
    if (analysis->response.limit < least)
        diagnose_error(analysis->job->diagnostics, NO_SPAN,
                       _("%s counts runs, and must be at least %llu for even one point"),
                       analysis->request->names->budget, (unsigned long long)least);
    return analysis->response.limit >= least;
}

static bool load_model(Analysis *analysis)
{
    Job *job = analysis->job;
    if (!job_read(job))
        return false;
    const size_t runs = job_run_count(job);
    if (runs > 1)
        diagnose_info(job->diagnostics, _("only the first of the file's runs is taken; choose another with %s"),
                      analysis->request->names->run);
    job->request.run = job_first_run(job) + 1;
    if (!job_compile(job, job_first_run(job)))
        return false;
    RunOptions options = job->request.run_options;
    options.diagnostics = NULL;
    analysis->base = run_start(job->model, &options);
    analysis->section = section_new(program_run_count(job->program) > 1 ? job->model->run_title : NULL);
    analysis->section->model = job->model;
    return true;
}

static DesignRequest first_request(const Analysis *analysis)
{
    const AnalysisRequest *request = analysis->request;
    const Job *job = analysis->job;
    return (DesignRequest){.program = job->program,
                           .run = job_first_run(job),
                           .overrides = job->request.overrides,
                           .draws = request->draws.items,
                           .draw_count = request->draws.count,
                           .factor_origin = request->names->free,
                           .draw_origin = request->names->draw,
                           .replications = request->replications,
                           .final = true,
                           .block = request->block,
                           .silent = true,
                           .run_options = job->request.run_options};
}

/* The model's own warnings were given when it was loaded, so only those about the outcomes and the draws are new. */
static void pass_on_new_messages(Analysis *analysis, bool compiled)
{
    Diagnostics *own = analysis->compiler_messages;
    size_t count;
    const Source *const *sources = program_sources(analysis->job->program, &count);
    bool passes = false;
    for (const Diagnostic *item = own->list.items; item != VEC_END(own->list); item++) {
        bool is_in_model = !item->span.source || strcmp(item->span.source->name, analysis->request->names->set) == 0;
        for (size_t i = 0; i < count; i++)
            is_in_model |= item->span.source == sources[i];
        passes =
            item->severity == SEVERITY_NOTE ? passes : item->severity == SEVERITY_ERROR || (compiled && !is_in_model);
        if (passes)
            diagnostics_add(analysis->job->diagnostics, item);
    }
}

void analysis_show_progress(void *data, double share)
{
    const Analysis *analysis = data;
    const ProgressDisplay *display = &analysis->job->request.progress;
    if (!progress_is_due(display))
        return;
    const double runs = (double)analysis->response.runs + floor(share * (double)analysis->response.runs_under_way);
    progress_show(display, analysis->expected_runs > 0 ? runs / analysis->expected_runs : NAN, _("runs: %.0f"), runs);
}

static void open_response(Analysis *analysis, Experiment *experiment)
{
    Response *response = &analysis->response;
    const size_t count = analysis->design.overrides.outcomes.count;
    if (!response->places) {
        OutputPlace *places = NEW_ARRAY(analysis->arena, OutputPlace, count);
        for (size_t i = 0; i < count; i++)
            places[i].column = i;
        *response = (Response){.places = places, .output_count = count};
    }
    const uint64_t first = analysis->job->request.run_options.replication;
    response->experiment = experiment;
    response->arena = analysis->arena;
    response->skipped = first ? first - 1 : 0;
    response->limit = UINT64_MAX;
    experiment_watch(experiment, analysis_show_progress, analysis);
}

static bool open_experiment(Analysis *analysis)
{
    Job *job = analysis->job;
    job_catch_interrupts(job);
    analysis->design.run_options.interrupt = job->request.run_options.interrupt;
    analysis->compiler_messages = diagnostics_new();
    analysis->pool = thread_pool_new(analysis->request->threads);
    Design *design = variants_compile_design(&analysis->design, job->model_arena, analysis->compiler_messages);
    pass_on_new_messages(analysis, design != NULL);
    if (!design)
        return false;
    const Model *model = design->variants.items->model;
    analysis->compiled = design;
    analysis->is_random = chance_reaches_columns(model, analysis->arena);
    analysis->is_rough = analysis->is_random || model->scheme;
    /* Every replication of a model whose outcomes owe nothing to chance would be the same. */
    design->replications = analysis->is_random ? design->replications : 1;
    open_response(analysis, experiment_of_design(&analysis->design, design, analysis->pool, job->diagnostics));
    return true;
}

static bool prepare(AnalysisCall *call)
{
    Analysis *analysis = &call->analysis;
    const AnalysisMethod *method = &call->method;
    if (!load_model(analysis))
        return false;
    analysis->design = first_request(analysis);
    if (!parameters_resolve(analysis) || !method->prepare(analysis, method->data) || !open_experiment(analysis) ||
        (method->check && !method->check(analysis, method->data)))
        return false;
    if (!cluster_leads(call->cluster))
        return true;
    if (analysis->request->save && !save_is_possible(analysis))
        return false;
    analysis->output = results_open(analysis->job);
    return analysis->output != NULL;
}

static uint64_t digest_of(const Analysis *analysis)
{
    const DesignRequest *design = &analysis->design;
    const StudyRequest study = {design->factors, analysis->request->draws,
                                .replications = analysis->compiled->replications};
    uint64_t hash = hash_number(digest_of_job(analysis->job, &study), digest_of_design(analysis->compiled));
    for (size_t i = 0; i < design->overrides.outcomes.count; i++)
        hash = hash_text(hash, analysis_outcome(analysis, i)->title);
    for (size_t i = 0; i < design->sample_times.count; i++)
        hash = hash_number(hash, (Cell){design->sample_times.items[i]}.bits);
    return hash_number(hash, thread_pool_size(analysis->pool));
}

static void end_section(Analysis *analysis)
{
    Section *section = analysis->section;
    const Response *response = &analysis->response;
    section_add_method(section, section->model);
    if (analysis->is_random) {
        section_add_count(section, "seed", _("Seed"), analysis->base->seed);
        section_add_count(section, "replications", _("Replications"), response_replications(response));
    }
    section_add_count(section, "finished", _("Runs finished"), response->runs - response->failures);
    section_add_count(section, "failed", _("Runs failed"), response->failures);
    if (response->stopped) {
        section->ending = ENDING_INTERRUPTED;
        section->remark = _("The work was interrupted, and this is the best answer so far.");
    }
    output_end(analysis->output);
}

static void report_interruption(const Analysis *analysis)
{
    const Job *job = analysis->job;
    const unsigned long long runs = analysis->response.runs;
    diagnose_error(job->diagnostics, NO_SPAN,
                   P_("the work was interrupted after %llu run", "the work was interrupted after %llu runs", runs),
                   runs);
    if (!job_is_interrupted(job))
        diagnose_hint(job->diagnostics, _("another process was stopped, or ran out of memory"));
    else if (analysis->has_begun)
        diagnose_hint(job->diagnostics, _("the answer is the best so far"));
}

static void perform(void *data)
{
    AnalysisCall *call = data;
    Analysis *analysis = &call->analysis;
    Job *job = analysis->job;
    const bool ready = prepare(call);
    if (!cluster_agree(call->cluster, ready, ready && !cluster_is_single(call->cluster) ? digest_of(analysis) : 0,
                       job->diagnostics))
        return;
    job_print_diagnostics(job);
    experiment_join_cluster(analysis->response.experiment, call->cluster);
    if (!cluster_leads(call->cluster))
        return;
    progress_begin(&job->request.progress);
    call->method.work(analysis, call->method.data);
    experiment_release_cluster(analysis->response.experiment);
    progress_clear(&job->request.progress);
    if (analysis->has_begun)
        end_section(analysis);
    if (analysis->response.stopped)
        report_interruption(analysis);
}

/* By default GSL aborts the program at an error, where the searches go by the status that it returns. */
static void silence_gsl(void)
{
    gsl_set_error_handler_off();
}

bool analysis_perform(Job *job, const AnalysisRequest *request, AnalysisMethod method)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_gsl);
    const Cluster single = {.share = WHOLE_SHARE};
    AnalysisCall call = {
        {job, request, .arena = job->arena}, method, job->request.cluster ? job->request.cluster : &single};
    Analysis *analysis = &call.analysis;
    const bool had_memory = memory_guard(perform, &call), writes = had_memory && analysis->has_begun;
    progress_clear(&job->request.progress);
    experiment_free(analysis->response.experiment);
    thread_pool_free(analysis->pool);
    diagnostics_free(analysis->compiler_messages);
    run_free(analysis->base);
    if (!analysis->has_begun)
        section_free(analysis->section);
    if (!writes)
        output_abandon(analysis->output);
    if (!had_memory)
        memory_exhausted();
    return writes && results_close(job, analysis->output);
}
