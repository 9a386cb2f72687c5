#include "src/session/study/reader.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name_list.h"
#include "src/report/report.h"
#include "src/session/study/baseline.h"

#include <inttypes.h>

void study_reader_begin(StudyReader *reader, Output *output, size_t run)
{
    Job *job = reader->job;
    const Rounds *rounds = reader->rounds;
    const Design *grid = rounds->grid;
    reader->rows = (StudyRows){grid, rounds->request, .output = output};
    reader->failures = (Failures){job, rounds->request, &rounds->design, .run = run};
    reader->pairs = (Pairs){&rounds->design, .subtracts_time = grid->final && !rounds->request->each,
                            .is_lone = NEW_ARRAY(job->model_arena, bool, grid->results.count)};
    progress_begin(&job->request.progress);
    const Model *model = grid->variants.items->model;
    study_rows_begin(&reader->rows, report_run_title(model->arena, model, job_run_count(job) > 1, run + 1),
                     job_run_count(job));
}

/* A baseline's runs may be made several times over, always in the order of their replications. */
static bool is_known_failure(StudyReader *reader, RoundRun run)
{
    if (!reader->rows.versus || baseline_of(reader->rounds->request, run.point) != run.point)
        return false;
    Arena *arena = reader->job->model_arena;
    char key[sizeof "18446744073709551615"];
    snprintf(key, sizeof key, "%" PRIu64, run.point);
    uint64_t *last = map_get(&reader->failed_baselines, key);
    if (last && run.replication <= *last)
        return true;
    if (!last)
        map_put(&reader->failed_baselines, arena, arena_copy_string(arena, key), last = NEW(arena, uint64_t));
    *last = run.replication;
    return false;
}

static void report_run(StudyReader *reader, RoundRun run, const Record *record)
{
    const ProgressDisplay *progress = &reader->job->request.progress;
    if (progress->among_rows && (reader->rounds->request->each || run.point != reader->rows.point))
        progress_clear(progress);
    study_rows_take(&reader->rows, run.point, run.replication, record, (const double *)reader->pairs.subtracted.bytes);
    reader->finished += record->outcome == OUTCOME_FINISHED;
    reader->failed += record->outcome == OUTCOME_FAILED;
    reader->has_rows |= record->row_count + record->point_count > 0;
    if (run.point == 0 && run.replication == 0)
        reader->seed = record->seed;
    if (run.replication >= reader->most_replications)
        reader->most_replications = run.replication + 1;
}

static void take_record(StudyReader *reader, const Record *record)
{
    const RoundRun run = rounds_locate(reader->rounds, record->index);
    if (run.is_baseline)
        pairs_keep(&reader->pairs, record);
    if (run.is_reported)
        report_run(reader, run, reader->rows.versus ? pairs_subtract(&reader->pairs, record, run.baseline) : record);
    /* A repeated failure is still counted, since the workers count it among the few that they explain. */
    if (record->outcome == OUTCOME_FAILED && is_known_failure(reader, run))
        reader->failures.count++;
    else
        failures_take(&reader->failures, record);
}

static void show_progress(const StudyReader *reader)
{
    const Rounds *rounds = reader->rounds;
    const ProgressDisplay *progress = &reader->job->request.progress;
    const double total = (double)design_run_count(rounds->grid), points = total / (double)rounds->grid->replications;
    const double done =
        (double)rounds->earlier + executor_progress(reader->executor) * (double)(rounds->planned - rounds->earlier);
    if (rounds->request->precision)
        progress_show(progress, points > 1 ? (double)rounds->point / points : NAN, _("%.0f runs so far"), floor(done));
    else
        progress_show(progress, done / total, _("%.0f of %.0f runs"), floor(done), total);
}

static bool wants_more(const StudyReader *reader)
{
    return !reader->rows.outputs_failed && !job_is_interrupted(reader->job);
}

static bool take_batch(void *data, const Batch *batch)
{
    StudyReader *reader = data;
    for (const Record *record = NULL; batch && !reader->rows.outputs_failed && (record = batch_next(batch, record));)
        take_record(reader, record);
    if (progress_is_due(&reader->job->request.progress))
        show_progress(reader);
    return wants_more(reader);
}

static bool is_cut_short(const StudyReader *reader)
{
    return reader->finished + reader->failed < reader->rounds->planned;
}

bool study_reader_gather(StudyReader *reader, const Cluster *cluster, Executor *executor, Batch *buffer)
{
    pairs_forget(&reader->pairs);
    cluster_gather(cluster, executor, buffer, take_batch, reader);
    return wants_more(reader) && !is_cut_short(reader);
}

bool study_reader_judge(StudyReader *reader)
{
    return !is_cut_short(reader) &&
           precision_judge(&reader->precision, &reader->rows, reader->rounds->checkpoint, reader->job->diagnostics);
}

/* A study that seeks a precision has as many runs as it came to ask for. */
static uint64_t total_runs(const StudyReader *reader)
{
    return reader->rounds->request->precision ? reader->rounds->planned : design_run_count(reader->rounds->grid);
}

static void warn_of_unpaired(const StudyReader *reader)
{
    const Design *grid = reader->rounds->grid;
    Section *section = reader->rows.section;
    Diagnostics *diagnostics = reader->job->diagnostics;
    if (reader->pairs.has_lone_rows)
        section_warn(section, diagnostics,
                     _("some rows are left out, because only one run of their pair has a row at that time"));
    NameList lone = {0};
    for (size_t i = 0; i < grid->results.count; i++)
        if (reader->pairs.is_lone[i])
            name_list_add(&lone, grid->results.items[i].column.caption);
    if (lone.count)
        section_warn(section, diagnostics, _("these results are left out where only one run of a pair has them: %s"),
                     name_list_text(&lone, section->arena));
}

/* A study is still whole if some of its runs failed, but not if all did. */
static void end_section(StudyReader *reader)
{
    const Rounds *rounds = reader->rounds;
    Section *section = reader->rows.section;
    Diagnostics *diagnostics = reader->job->diagnostics;
    const uint64_t total = total_runs(reader);
    study_rows_finish(&reader->rows);
    section_add_count(section, "seed", _("Seed"), reader->seed);
    section_add_count(section, "replications", _("Replications"),
                      rounds->request->precision ? reader->most_replications : rounds->grid->replications);
    section_add_count(section, "finished", _("Runs finished"), reader->finished);
    section_add_count(section, "failed", _("Runs failed"), reader->failed);
    if (rounds->request->precision)
        precision_finish(&reader->precision, &reader->rows, reader->finished == total && reader->has_rows, diagnostics);
    warn_of_unpaired(reader);
    section->ending = is_cut_short(reader) ? ENDING_INTERRUPTED : reader->finished ? ENDING_FINISHED : ENDING_FAILED;
    if (reader->finished < total)
        section->remark = arena_printf(section->arena, _("Runs that finished: %llu of %llu."),
                                       (unsigned long long)reader->finished, (unsigned long long)total);
    output_end(reader->rows.output);
}

static void report_ending(const StudyReader *reader)
{
    const StudyRequest *request = reader->rounds->request;
    Diagnostics *diagnostics = reader->job->diagnostics;
    failures_finish(&reader->failures, reader->failed, total_runs(reader));
    if (reader->failed && reader->rows.versus)
        diagnose_note(diagnostics, NO_SPAN,
                      _("a run counts as failed also where the one that it is compared with has failed"));
    if (is_cut_short(reader) && !reader->rows.outputs_failed) {
        diagnose_error(diagnostics, NO_SPAN, _("the study was interrupted when %llu of its %llu runs had finished"),
                       (unsigned long long)reader->finished, (unsigned long long)total_runs(reader));
        if (!job_is_interrupted(reader->job))
            diagnose_hint(diagnostics, _("another process was stopped, or ran out of memory"));
    } else if (reader->finished && !reader->has_rows) {
        diagnose_warning(diagnostics, NO_SPAN, _("the runs have no rows, because their printing period is 0"));
        if (request->no_rows_hint)
            diagnose_hint(diagnostics, "%s", request->no_rows_hint);
    }
}

bool study_reader_end(StudyReader *reader)
{
    progress_clear(&reader->job->request.progress);
    end_section(reader);
    report_ending(reader);
    job_print_diagnostics(reader->job);
    return !is_cut_short(reader) && !reader->rows.outputs_failed;
}

void study_reader_release(StudyReader *reader)
{
    study_rows_release(&reader->rows);
    pairs_release(&reader->pairs);
}
