/* The rows of a call become the points of the experiment's design. A row that has new values for the compiled
 * parameters, such as the size of a resource, first adds a variant, which is kept for later calls. In a cluster the
 * first process sends the rows to the others, which come to the same points and make their shares of the runs. */
#include "src/study/experiment.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KEPT_CHOICES = 256 };

/* What came of compiling one choice of the compiled parameters. */
typedef struct {
    bool compiles;
    size_t variant;
    const char *errors; /* This is the compiler's text if the choice does not compile. */
} Choice;

struct Experiment {
    DesignRequest request;
    Diagnostics *diagnostics;
    Arena *arena;
    Design *design;
    Design first_design; /* This is the design as it was before any variant was added. */
    ThreadPool *pool;
    Executor *executor, *shared_executor; /* The second makes this process's share. Each is NULL until it is needed. */
    const Cluster *cluster;               /* It is NULL if the process works alone. */
    RunCost cost;                         /* It is known once there is a cluster. */
    Batch message;
    ExperimentTick *tick;
    void *tick_data;

    Arena *choice_arena; /* It holds the choices, and the variants that they have added. */
    Map choices;         /* Its keys come from choice_key. */
    SeenWarnings seen_warnings;
    uint64_t failures;

    /* These belong to the present call. */
    Arena *scratch;
    PointList points;
    size_t *point_rows; /* Rows that do not compile have no point, so each point names its row. */
    Executor *running;
    uint64_t visited;
    RunResultVisitor *visit;
    void *data;
};

/* The key is empty if no parameter is compiled. */
static const char *choice_key(const Design *design, const double *row, Arena *arena)
{
    const char *key = "";
    for (size_t i = 0; i < design->factors.count; i++)
        if (design->factors.items[i].compiled)
            key = arena_printf(arena, "%s %s", key, number_exact(row[i]).text);
    return key;
}

static const Choice *add_choice(Experiment *experiment, const double *row, Choice choice)
{
    Arena *arena = experiment->choice_arena;
    Choice *kept = arena_copy(arena, &choice, 1, sizeof choice);
    map_put(&experiment->choices, arena, choice_key(experiment->design, row, arena), kept);
    return kept;
}

/* The executors go first, since their threads have machine code for the variants. */
static void drop_choices(Experiment *experiment)
{
    executor_free(experiment->executor);
    executor_free(experiment->shared_executor);
    arena_free(experiment->choice_arena);
    experiment->executor = experiment->shared_executor = NULL;
    experiment->choice_arena = NULL;
    experiment->choices = (Map){0};
}

static void keep_only_first_choice(Experiment *experiment)
{
    drop_choices(experiment);
    Design *design = experiment->design;
    *design = experiment->first_design;
    experiment->choice_arena = arena_new();
    double *first = NEW_ARRAY(experiment->choice_arena, double, design->factors.count);
    for (size_t i = 0; i < design->factors.count; i++)
        first[i] = factor_value(&design->factors.items[i], 0);
    add_choice(experiment, first, (Choice){.compiles = true});
}

static Experiment *open_in(Arena *arena, const DesignRequest *request, Design *design, ThreadPool *pool,
                           Diagnostics *diagnostics)
{
    Experiment *experiment = NEW(arena, Experiment);
    design->points = &experiment->points;
    *experiment = (Experiment){*request, diagnostics, arena, design, *design, .pool = pool};
    keep_only_first_choice(experiment);
    return experiment;
}

Experiment *experiment_new(const DesignRequest *request, ThreadPool *pool, Diagnostics *diagnostics)
{
    Arena *arena = arena_new();
    Design *design = variants_compile_design(request, arena, diagnostics);
    if (design)
        return open_in(arena, request, design, pool, diagnostics);
    arena_free(arena);
    return NULL;
}

Experiment *experiment_of_design(const DesignRequest *request, Design *design, ThreadPool *pool,
                                 Diagnostics *diagnostics)
{
    return open_in(arena_new(), request, design, pool, diagnostics);
}

void experiment_free(Experiment *experiment)
{
    if (!experiment)
        return;
    drop_choices(experiment);
    batch_free(&experiment->message);
    arena_free(experiment->scratch);
    arena_free(experiment->arena);
}

const Design *experiment_design(const Experiment *experiment)
{
    return experiment->design;
}

/* A choice that does not compile is only a bad point, so its errors are kept from the experiment's diagnostics. */
static const Choice *compile_choice(Experiment *experiment, const double *row)
{
    Diagnostics *own = diagnostics_new();
    Choice choice = {.variant = experiment->design->variants.count};
    choice.compiles = variants_add(&experiment->request, experiment->design, row, experiment->choice_arena, own);
    if (choice.compiles && !experiment->design->silent) {
        diagnostics_append(experiment->diagnostics, own);
    } else if (!choice.compiles) {
        char *errors = diagnostics_text(own);
        choice.errors = arena_copy_string(experiment->choice_arena, errors);
        free(errors);
    }
    diagnostics_free(own);
    return add_choice(experiment, row, choice);
}

/* Returns NULL after an error. */
static const Choice *find_choice(Experiment *experiment, const double *row)
{
    const Choice *known = map_get(&experiment->choices, choice_key(experiment->design, row, experiment->scratch));
    if (known)
        return known;
    return variants_check_count(experiment->choices.count + 1, experiment->diagnostics)
               ? compile_choice(experiment, row)
               : NULL;
}

static void visit_uncompiled_row(Experiment *experiment, size_t row, const Choice *choice)
{
    RunResult result = {row, .failed = true, .width = design_row_width(experiment->design)};
    while (experiment->visit && result.replication++ < experiment->design->replications) {
        const bool explained = result.replication == 1 && experiment->failures++ < MAX_EXPLAINED;
        result.messages = explained ? choice->errors : "";
        experiment->visit(experiment->data, &result);
    }
}

/* Returns false after an error or an interrupt. */
static bool list_points(Experiment *experiment, const Trial *trials, size_t count)
{
    /* The design's results point into the variants that added them. */
    if (experiment->choices.count > MOST_KEPT_CHOICES &&
        experiment->design->results.count == experiment->first_design.results.count)
        keep_only_first_choice(experiment);
    const size_t width = experiment->design->factors.count;
    double *values = NEW_ARRAY(experiment->scratch, double, count *width);
    size_t *variants = NEW_ARRAY(experiment->scratch, size_t, count);
    PointDetail *details = NEW_ARRAY(experiment->scratch, PointDetail, count);
    experiment->point_rows = NEW_ARRAY(experiment->scratch, size_t, count);
    PointList *points = &experiment->points;
    *points = (PointList){0, values, variants, details};
    for (size_t row = 0; row < count; row++) {
        const Choice *choice = find_choice(experiment, trials[row].values);
        if (!choice || design_is_interrupted(experiment->design))
            return false;
        if (!choice->compiles) {
            visit_uncompiled_row(experiment, row, choice);
            continue;
        }
        for (size_t i = 0; i < width; i++)
            values[points->count * width + i] = trials[row].values[i];
        details[points->count] = trials[row].detail;
        variants[points->count] = choice->variant;
        experiment->point_rows[points->count++] = row;
    }
    return true;
}

static void visit_record(Experiment *experiment, const Record *record)
{
    const Design *design = experiment->design;
    RunResult result = {.row = experiment->point_rows[record->index / design->replications],
                        .replication = record->index % design->replications + 1,
                        .failed = record->outcome == OUTCOME_FAILED,
                        .lines = record_row(design, record, 0),
                        .line_count = record->row_count,
                        .width = design_row_width(design),
                        .columns = design_variant(design, record->index / design->replications)->result_indices.items,
                        .messages = ""};
    for (const Notice *notice = NULL; (notice = record_next_notice(design, record, notice));)
        if (notice_is_shown(notice, &experiment->seen_warnings, experiment->failures))
            result.messages = arena_printf(experiment->scratch, "%s%s", result.messages, notice->text);
    experiment->failures += result.failed;
    experiment->visit(experiment->data, &result);
}

static bool take_batch(void *data, const Batch *batch)
{
    Experiment *experiment = data;
    for (const Record *record = NULL; batch && (record = batch_next(batch, record));)
        if (record->outcome != OUTCOME_INTERRUPTED) {
            visit_record(experiment, record);
            experiment->visited++;
        }
    if (experiment->tick)
        experiment->tick(experiment->tick_data, executor_progress(experiment->running));
    return !design_is_interrupted(experiment->design);
}

static bool start_runs(Experiment *experiment, const Cluster *cluster)
{
    const bool alone = cluster_is_single(cluster);
    Executor **executor = alone ? &experiment->executor : &experiment->shared_executor;
    if (!*executor)
        *executor = executor_new(experiment->design, experiment->pool, cluster->share);
    experiment->running = *executor;
    if (executor_start(*executor, alone))
        return true;
    diagnose_error(experiment->diagnostics, NO_SPAN, _("cannot start a thread: %s"), strerror(errno));
    return false;
}

static void finish_runs(const Experiment *experiment)
{
    if (!executor_finish(experiment->running))
        memory_exhausted();
}

/* Brief runs are not worth a message. If a parameter is compiled, though, every process must see every row, so that all
 * keep the same variants and divide the runs alike. */
static bool is_worth_sharing(const Experiment *experiment)
{
    const Design *design = experiment->design;
    return design_has_compiled_factor(design) || experiment->cost.has_events ||
           !cost_is_brief(experiment->cost, design_run_count(design));
}

/* Returns whether every run came to its end or its fault. */
static bool make_runs(Experiment *experiment, const Trial *trials, size_t count)
{
    const Cluster single = {.share = WHOLE_SHARE};
    const Cluster *cluster = experiment->cluster && is_worth_sharing(experiment) ? experiment->cluster : &single;
    const bool has_points = experiment->points.count > 0;
    if (has_points && !start_runs(experiment, cluster))
        return false;
    if (cluster != &single) {
        trials_pack(&experiment->message, experiment->design, trials, count);
        cluster->broadcast(&experiment->message);
    }
    experiment->visited = 0;
    if (!has_points)
        return true;
    cluster_gather(cluster, experiment->running, &experiment->message, take_batch, experiment);
    finish_runs(experiment);
    return experiment->visited == design_run_count(experiment->design);
}

static void end_call(Experiment *experiment)
{
    experiment->points = (PointList){0};
    arena_free(experiment->scratch);
    experiment->scratch = NULL;
}

static bool finish_call(Experiment *experiment, const Trial *trials, size_t count, RunResultVisitor *visit, void *data)
{
    experiment->failures = 0;
    experiment->visit = visit;
    experiment->data = data;
    const bool whole = !count || (list_points(experiment, trials, count) && make_runs(experiment, trials, count));
    end_call(experiment);
    return whole;
}

bool experiment_evaluate_trials(Experiment *experiment, const Trial *trials, size_t count, RunResultVisitor *visit,
                                void *data)
{
    experiment->scratch = arena_new();
    return finish_call(experiment, trials, count, visit, data);
}

bool experiment_evaluate(Experiment *experiment, const double *rows, size_t count, RunResultVisitor *visit, void *data)
{
    experiment->scratch = arena_new();
    const size_t width = experiment->design->factors.count;
    Trial *trials = NEW_ARRAY(experiment->scratch, Trial, count);
    for (size_t i = 0; width && i < count; i++)
        trials[i].values = rows + i * width;
    return finish_call(experiment, trials, count, visit, data);
}

void experiment_watch(Experiment *experiment, ExperimentTick *tick, void *data)
{
    experiment->tick = tick;
    experiment->tick_data = data;
}

void experiment_set_interrupt(Experiment *experiment, const atomic_int *interrupt)
{
    experiment->design->run_options.interrupt = experiment->first_design.run_options.interrupt = interrupt;
}

void experiment_forget_warnings(Experiment *experiment)
{
    experiment->seen_warnings.count = 0;
}

void experiment_end_threads(Experiment *experiment)
{
    if (experiment->executor)
        executor_finish(experiment->executor);
    thread_pool_end_threads(experiment->pool);
}

/* The first process gathers nothing if no row compiles. Otherwise it waits for this one even if it can make no run. */
static void serve_call(Experiment *experiment)
{
    experiment->scratch = arena_new();
    size_t count;
    const Trial *trials = trials_unpack(&experiment->message, experiment->design, &count, experiment->scratch);
    const bool listed = list_points(experiment, trials, count);
    const bool started = listed && experiment->points.count && start_runs(experiment, experiment->cluster);
    if (!listed || experiment->points.count)
        experiment->cluster->serve(started ? experiment->running : NULL);
    if (started)
        finish_runs(experiment);
    end_call(experiment);
}

void experiment_join_cluster(Experiment *experiment, const Cluster *cluster)
{
    if (cluster_is_single(cluster))
        return;
    experiment->cluster = cluster;
    experiment->cost = experiment_cost(experiment);
    while (!cluster_leads(cluster) && (cluster->broadcast(&experiment->message), experiment->message.size))
        serve_call(experiment);
}

/* An empty message tells the others that there will be no more. */
void experiment_release_cluster(Experiment *experiment)
{
    experiment->message.size = 0;
    if (experiment->cluster && cluster_leads(experiment->cluster))
        experiment->cluster->broadcast(&experiment->message);
    experiment->cluster = NULL;
}

RunCost experiment_cost(const Experiment *experiment)
{
    Design grid = experiment->first_design;
    grid.points = NULL;
    return cost_estimate(&grid);
}
