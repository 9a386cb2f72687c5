/* imitak study: makes a design of each run of the file in turn, and gives it to a crew of threads. This thread only
 * reads their batches, in order, so the output does not depend on how the work was shared. As in `run`, the outputs are
 * opened at the first design that compiles. */
#include "src/cli/study.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/cli/commands.h"
#include "src/cli/interrupt.h"
#include "src/cli/results.h"
#include "src/cli/study/failures.h"
#include "src/cli/study/rows.h"

#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Job *job;
    const Cluster *cluster;
    StudyRequest request;
    const atomic_int *interrupt;
    Output *output;
    bool rows_on_terminal;
    bool abandoned; /* no further design is wanted */
    Arena *scratch; /* of a design that is only looked at */

    /* For the present design, which is in the job's model_arena. */
    Design *design;
    Crew *crew;
    Batch received;
    StudyRows rows;
    Failures failures;
    Progress progress;
    uint64_t finished, seed;
    bool has_rows;
} Session;

static bool is_alone(const Session *session)
{
    return session->cluster->share.processes == 1;
}

static bool all_agree(const Session *session, bool ready)
{
    const bool all = is_alone(session) ? ready : session->cluster->agree(ready);
    if (ready && !all) {
        diagnose_error(session->job->diagnostics, NO_SPAN, _("another process cannot take part in the study"));
        diagnose_hint(session->job->diagnostics, _("each must find the model and its data under the same names"));
    }
    return all;
}

static StudyRows rows_for(const Session *session, const Design *design)
{
    return (StudyRows){design, &session->request, session->job->options.each, .output = session->output};
}

/* CSV needs the columns of all designs before its first row. The errors are left for each one's own turn. */
static void expect_designs(Session *session, size_t first)
{
    for (size_t run = first; run < job_run_count(session->job); run++) {
        Diagnostics *unheard = diagnostics_new();
        session->scratch = arena_new();
        const Design *design = study_design(session->job, &session->request, run, session->scratch, unheard);
        const StudyRows rows = rows_for(session, design);
        if (design)
            study_rows_expect(&rows);
        diagnostics_free(unheard);
        arena_free(session->scratch);
        session->scratch = NULL;
    }
}

static bool prepare(Session *session, size_t run)
{
    Job *job = session->job;
    job->model = NULL;
    arena_free(job->model_arena);
    job->model_arena = NULL; /* in case the next line runs out of memory */
    job->model_arena = arena_new();
    session->design = study_design(job, &session->request, run, job->model_arena, job->diagnostics);
    job_print_diagnostics(job);
    if (!session->design)
        return false;
    if (!session->interrupt)
        session->interrupt = interrupt_catch();
    session->design->running.interrupt = session->interrupt;
    if (session->output || session->cluster->share.process > 0)
        return true;

    const bool several = job_run_count(job) > 1;
    job->model = (Model *)session->design->variants.items->model;
    session->output = results_open(job, several);
    session->abandoned = !session->output;
    if (session->output && several && job->options.each)
        expect_designs(session, run);
    return session->output != NULL;
}

static void take_batch(Session *session, const Batch *batch)
{
    for (const Record *record = NULL; !session->rows.useless && (record = batch_next(batch, record));) {
        const bool writes = session->rows.each || record->index / session->design->replications != session->rows.point;
        if (writes && session->rows_on_terminal)
            progress_clear(&session->progress);
        study_rows_take(&session->rows, record);
        failures_take(&session->failures, record);
        session->finished += record->outcome == OUTCOME_FINISHED;
        session->has_rows |= record->row_count > 0;
        if (record->index == 0)
            session->seed = record->seed;
    }
}

static void show_progress(Session *session)
{
    if (!progress_is_due(&session->progress))
        return;
    const double share = crew_progress(session->crew), total = (double)design_run_count(session->design);
    progress_show(&session->progress, share, _("%.0f of %.0f runs"), floor(share * total), total);
}

static void dismiss(const Session *session)
{
    crew_stop(session->crew);
    if (!is_alone(session))
        session->cluster->dismiss();
}

/* The processes have the batches in turn. Each is read to its end, even once nothing more is wanted. */
static void gather(Session *session)
{
    const size_t processes = session->cluster->share.processes;
    bool *ended = NEW_ARRAY(session->job->model_arena, bool, processes), dismissed = false;
    for (size_t turn = 0, left = processes; left > 0;) {
        const Batch *batch = NULL;
        if (!ended[turn] &&
            !(turn ? session->cluster->receive(turn, &session->received, &batch) : crew_next(session->crew, &batch))) {
            ended[turn] = true;
            left--;
        }
        if (batch)
            take_batch(session, batch);
        if (batch || ended[turn])
            turn = (turn + 1) % processes;
        if (!dismissed && (!left || session->rows.useless || *session->interrupt)) {
            dismiss(session);
            dismissed = true;
        }
        show_progress(session);
    }
    progress_clear(&session->progress);
}

static void add_count(Section *section, const char *key, const char *label, uint64_t count)
{
    section_add_fact(section, (Fact){key, label, arena_printf(section->arena, "%" PRIu64, count), true});
}

/* A study in which some runs failed is still whole. */
static void end_section(Session *session)
{
    Section *section = session->rows.section;
    const uint64_t total = design_run_count(session->design), failed = session->failures.count;
    const bool cut_short = session->finished + failed < total;
    study_rows_finish(&session->rows);
    add_count(section, "seed", _("Seed"), session->seed);
    add_count(section, "replications", _("Replications"), session->design->replications);
    add_count(section, "finished", _("Runs finished"), session->finished);
    add_count(section, "failed", _("Runs failed"), failed);
    section->ending = cut_short ? ENDING_INTERRUPTED : session->finished ? ENDING_FINISHED : ENDING_FAILED;
    if (session->finished < total)
        section->remark = arena_printf(section->arena, _("Runs that finished: %llu of %llu."),
                                       (unsigned long long)session->finished, (unsigned long long)total);
    output_end(session->output);

    Diagnostics *diagnostics = session->job->diagnostics;
    failures_finish(&session->failures);
    if (cut_short && !session->rows.useless) {
        diagnose_error(diagnostics, NO_SPAN, _("the study was interrupted when %llu of its %llu runs had finished"),
                       (unsigned long long)session->finished, (unsigned long long)total);
        if (!*session->interrupt)
            diagnose_hint(diagnostics, _("another process was stopped, or ran out of memory"));
    } else if (session->finished && !session->has_rows) {
        diagnose_warning(diagnostics, NO_SPAN, _("the runs have no rows, because their printing period is 0"));
        diagnose_hint(diagnostics, _("give --final or --every"));
    }
    session->abandoned |= cut_short || session->rows.useless;
}

static const char *title_of_run(const Session *session, size_t run)
{
    const Model *model = session->design->variants.items->model;
    if (model->run_title && *model->run_title)
        return model->run_title;
    return job_run_count(session->job) > 1 ? arena_printf(model->arena, "%zu", run + 1) : NULL;
}

static void report(Session *session, size_t run)
{
    session->rows = rows_for(session, session->design);
    session->failures = (Failures){session->job, session->design, run, .progress = &session->progress};
    session->finished = 0;
    session->has_rows = false;
    session->progress = progress_start();
    study_rows_begin(&session->rows, title_of_run(session, run));
    gather(session);
    Crew *crew = session->crew;
    session->crew = NULL;
    if (!crew_finish(crew))
        memory_exhausted();
    end_section(session);
    job_print_diagnostics(session->job);
}

static bool start_crew(Session *session)
{
    session->crew = crew_start(session->design, session->cluster->share);
    if (!session->crew)
        diagnose_error(session->job->diagnostics, NO_SPAN, _("cannot start a thread: %s"), strerror(errno));
    return session->crew != NULL;
}

static void release_design(Session *session)
{
    crew_finish(session->crew);
    pool_free(session->rows.pool);
    session->crew = NULL;
    session->rows.pool = NULL;
}

static void make_studies(void *data)
{
    Session *session = data;
    for (size_t i = 0; i < job_run_count(session->job); i++) {
        const size_t run = job_first_run(session->job) + i;
        if (all_agree(session, !session->abandoned && prepare(session, run) && start_crew(session))) {
            if (session->cluster->share.process == 0)
                report(session, run);
            else
                session->cluster->serve(session->crew);
        }
        release_design(session);
    }
}

Status study_perform(Job *job, const Cluster *cluster)
{
    const bool rows_shown = job->options.has_format || !job->options.outputs.count;
    Session session = {job, cluster, .rows_on_terminal = rows_shown && isatty(STDOUT_FILENO)};
    if (!results_check_paths(job) || !study_read_request(job, &session.request))
        return STATUS_WRONG_CALL;
    if (!all_agree(&session, job_read(job)))
        return STATUS_FAULT;

    const bool had_memory = memory_guard(make_studies, &session);
    release_design(&session);
    batch_free(&session.received);
    if (!had_memory) {
        progress_clear(&session.progress);
        arena_free(session.scratch);
        output_abandon(session.output);
        memory_exhausted();
    }
    return session.output && output_close(session.output) ? STATUS_DONE : STATUS_FAULT;
}

static size_t core_count(void)
{
    cpu_set_t cores;
    const long count =
        sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

Status command_study(Job *job)
{
    const Cluster alone = {.share = {job->options.threads ? job->options.threads : core_count(), 0, 1}};
    return study_perform(job, &alone);
}
