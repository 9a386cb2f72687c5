/* Runs are started one after another, and gathered for as long as they could share a block. Each writes its record by
 * itself, and the records join the batch in order once the whole group is over. */
#include "src/study/worker.h"

#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/driver/driver.h"
#include "runtime/evaluate/block/block.h"
#include "runtime/evaluate/x86/native.h"
#include "src/study/sampler.h"

#include <stdlib.h>
#include <string.h>

/* About this many values are computed between two looks at the flags for stopping. */
enum { VALUES_A_STRIDE = 1 << 22 };

/* A lane holds one run of the present group, and what has been recorded of it. */
typedef struct {
    Run *run;
    Setting *settings;
    Diagnostics *diagnostics;
    Batch record, points;
    Sampler sampler;
    uint64_t points_due; /* It counts the points of the graphs so far, whether recorded or not. */
    bool recorded;       /* The run has ended, and all its rows are recorded. */
} Lane;

struct Worker {
    const Design *design;
    const atomic_bool *stop;
    uint64_t made;
    _Atomic double progress;
    SeenWarnings seen_warnings;
    size_t explained; /* So many failures have been recorded with their causes. */

    /* These belong to the present variant. The block and the native code may be NULL. */
    const Variant *variant;
    Block *block;
    Native *native;
    uint64_t steps_to_native;
    bool *warned; /* Some run has given these warnings, so later ones need not compose them. */

    Lane lanes[BLOCK_LANES];
    size_t count;
};

Worker *worker_new(const Design *design, const atomic_bool *stop)
{
    Worker *worker = memory_alloc(1, sizeof *worker);
    worker->design = design;
    worker->stop = stop;
    for (size_t i = 0; i < BLOCK_LANES; i++)
        worker->lanes[i].settings = design_new_settings(design);
    return worker;
}

static void leave_variant(Worker *worker)
{
    block_free(worker->block);
    native_free(worker->native);
    free(worker->warned);
    worker->block = NULL;
    worker->native = NULL;
    worker->warned = NULL;
}

void worker_free(Worker *worker)
{
    if (!worker)
        return;
    for (Lane *lane = worker->lanes; lane < worker->lanes + BLOCK_LANES; lane++) {
        run_free(lane->run);
        diagnostics_free(lane->diagnostics);
        batch_free(&lane->record);
        batch_free(&lane->points);
        sampler_free(&lane->sampler);
        free(lane->settings);
    }
    leave_variant(worker);
    free(worker);
}

double worker_progress(const Worker *worker)
{
    return atomic_load_explicit(&worker->progress, memory_order_relaxed);
}

void worker_clear_counts(Worker *worker)
{
    worker->made = worker->explained = worker->seen_warnings.count = 0;
    if (worker->warned)
        memset(worker->warned, 0, (worker->variant->model->system.warning_count + 1) * sizeof(bool));
    atomic_store_explicit(&worker->progress, 0, memory_order_relaxed);
}

static void enter_variant(Worker *worker, const Variant *variant)
{
    leave_variant(worker);
    const Model *model = variant->model;
    worker->variant = variant;
    worker->block = design_new_block(worker->design, model);
    worker->steps_to_native =
        worker->design->run_options.evaluator == EVALUATOR_BYTECODE ? 0 : native_break_even_steps(model);
    worker->warned = memory_alloc(model->system.warning_count + 1, sizeof(bool));
}

static bool must_stop(const Worker *worker)
{
    return design_is_interrupted(worker->design) || atomic_load_explicit(worker->stop, memory_order_relaxed);
}

static void record_plot_point(const Worker *worker, Lane *lane)
{
    const Design *design = worker->design;
    const Run *run = lane->run;
    const bool due = run->point_due || (run->row_due && !run->model->graphs.count);
    if (!due || (lane->points_due++ % design->plot_stride && !run->last))
        return;
    design_fill_row(design, worker->variant, run,
                    batch_extend(&lane->points, design_row_width(design) * sizeof(double)));
    ((Record *)lane->record.bytes)->point_count++;
}

/* Records what a run's present step has to show. */
static void record_step(const Worker *worker, Lane *lane)
{
    const Design *design = worker->design;
    const Run *run = lane->run;
    lane->recorded = run->last || run->failed;
    if (design->sample_times.count && !run->failed) {
        sampler_take(&lane->sampler, design, worker->variant, run, &lane->record);
        ((Record *)lane->record.bytes)->row_count = lane->sampler.taken;
        lane->recorded |= lane->sampler.taken == design->sample_times.count;
        return;
    }
    if (design->plot_stride && !run->failed)
        record_plot_point(worker, lane);
    if (run->failed || !(design->final ? run->last : run->row_due))
        return;
    design_fill_row(design, worker->variant, run,
                    batch_extend(&lane->record, design_row_width(design) * sizeof(double)));
    ((Record *)lane->record.bytes)->row_count++;
}

static void start_lane(Worker *worker, Lane *lane, uint64_t index)
{
    const Design *design = worker->design;
    if (!lane->diagnostics)
        lane->diagnostics = diagnostics_new();
    RunOptions options = design->run_options;
    options.diagnostics = design->silent ? NULL : lane->diagnostics;
    options.skips_rows = design->final;
    Run *run = lane->run = design_start(design, index, lane->settings, &options);
    for (size_t i = 0; i <= run->model->system.warning_count; i++)
        run->warned[i] |= worker->warned[i];

    lane->record.size = lane->points.size = lane->points_due = lane->sampler.taken = 0;
    Record *record = batch_extend(&lane->record, sizeof *record + design->drawn.count * sizeof(double));
    *record = (Record){.index = index, .seed = run->seed};
    for (size_t i = 0; i < design->drawn.count; i++)
        record->values[i] = run->slots[worker->variant->drawn.items[i]];
    record_step(worker, lane);
}

static void note_progress(Worker *worker, size_t whole, size_t under_way, const Run *run)
{
    const double share = (run_time(run) - run->clock.start) / (run_quantity(run, QUANTITY_LENGTH) - run->clock.start);
    const double part = run->model->has_length && share > 0 && share < 1 ? share : 0;
    atomic_store_explicit(&worker->progress, (double)(worker->made + whole) + (double)under_way * part,
                          memory_order_relaxed);
}

/* Returns how many steps a lane may take before it must be looked at, which is at most `stride`. */
static uint64_t free_steps(const Worker *worker, const Lane *lane, uint64_t stride)
{
    const SampleTimes times = worker->design->sample_times;
    const uint64_t steps = times.count ? sampler_steps_to_next(&lane->sampler, times, lane->run) : stride;
    return steps < stride ? steps : stride;
}

/* Returns one of the lanes whose runs go on, or NULL if there is none. */
static const Lane *record_block_step(Worker *worker)
{
    const Lane *leader = NULL;
    for (Lane *lane = worker->lanes; lane < worker->lanes + worker->count; lane++)
        if (!lane->recorded) {
            run_report_fault(lane->run);
            record_step(worker, lane);
            leader = lane->recorded ? leader : lane;
        }
    return leader;
}

static void run_in_block(Worker *worker)
{
    Run *runs[BLOCK_LANES];
    size_t count = 0;
    const Lane *leader = NULL;
    for (const Lane *lane = worker->lanes; lane < worker->lanes + worker->count; lane++)
        if (!lane->recorded) {
            runs[count++] = lane->run;
            leader = lane;
        }
    const size_t fewest = worker->design->block ? 1 : block_fewest_runs(worker->block);
    if (count < fewest)
        return;

    Block *block = worker->block;
    const uint64_t stride = 1 + VALUES_A_STRIDE / BLOCK_GROUP / worker->variant->model->slot_count;
    block_load(block, runs, count);
    while (
        leader && block_count(block) >= fewest && !must_stop(worker) &&
        block_advance(block, free_steps(worker, leader, stride), !worker->design->final, worker->design->plot_stride)) {
        leader = record_block_step(worker);
        if (leader)
            note_progress(worker, worker->count - block_count(block), block_count(block), leader->run);
    }
    block_unload(block);
}

/* Native code is made once the runs of a variant have taken, between them, enough steps to repay it. */
static void run_alone(Worker *worker, size_t number)
{
    Lane *lane = &worker->lanes[number];
    Run *run = lane->run;
    const uint64_t stride = 1 + VALUES_A_STRIDE / run->model->slot_count, from = run->step;
    run->options.native = worker->native;
    while (!lane->recorded && !must_stop(worker)) {
        if (run_advance(run, free_steps(worker, lane, stride), worker->design->plot_stride) || run->failed)
            record_step(worker, lane);
        note_progress(worker, number, 1, run);
    }
    if (worker->steps_to_native && run->step - from >= worker->steps_to_native)
        worker->native = native_new(run->model, run->options.vectors);
    worker->steps_to_native -= run->step - from < worker->steps_to_native ? run->step - from : worker->steps_to_native;
}

/* The numbers in a warning differ from run to run, so they are no part of its key. */
static uint64_t warning_key(const Diagnostic *warning)
{
    uint64_t key = hash_text(warning->span.start, warning->span.source ? warning->span.source->name : "");
    for (const char *at = warning->message; *at; at++)
        if (!strchr("0123456789.e+-", *at))
            key = hash_number(key, (unsigned char)*at);
    return key | 1;
}

static void add_notice(Lane *lane, uint64_t key, size_t from, size_t to)
{
    char *text = diagnostics_text(&(Diagnostics){.list = {lane->diagnostics->list.items, to, to}, .printed = from});
    batch_add_notice(&lane->record, key, text);
    free(text);
}

static void add_notices(Worker *worker, Lane *lane)
{
    const Diagnostic *items = lane->diagnostics->list.items;
    const size_t count = lane->diagnostics->list.count;
    const bool explains = lane->run->failed && worker->explained++ < MAX_EXPLAINED;
    for (size_t from = 0, to = 1; from < count; from = to++) {
        while (to < count && items[to].severity == SEVERITY_NOTE)
            to++;
        const uint64_t key = items[from].severity == SEVERITY_WARNING ? warning_key(&items[from]) : 0;
        if (key ? seen_warnings_add(&worker->seen_warnings, key) : explains)
            add_notice(lane, key, from, to);
    }
    if (count) {
        diagnostics_free(lane->diagnostics);
        lane->diagnostics = NULL;
    }
}

static void finish_lane(Worker *worker, Lane *lane, Batch *batch)
{
    const Run *run = lane->run;
    if (lane->points.size)
        memcpy(batch_extend(&lane->record, lane->points.size), lane->points.bytes, lane->points.size);
    add_notices(worker, lane);
    for (size_t i = 0; i <= run->model->system.warning_count; i++)
        worker->warned[i] |= run->warned[i];
    Record *record = (Record *)lane->record.bytes;
    record->size = lane->record.size;
    record->steps = run->step;
    record->outcome = run->failed ? OUTCOME_FAILED : lane->recorded ? OUTCOME_FINISHED : OUTCOME_INTERRUPTED;
    memcpy(batch_extend(batch, record->size), record, record->size);
    run_free(lane->run);
    lane->run = NULL;
}

static void finish_group(Worker *worker, Batch *batch)
{
    if (worker->block)
        run_in_block(worker);
    for (size_t i = 0; i < worker->count; i++) {
        run_alone(worker, i);
        finish_lane(worker, &worker->lanes[i], batch);
    }
    worker->made += worker->count;
    worker->count = 0;
    atomic_store_explicit(&worker->progress, (double)worker->made, memory_order_relaxed);
}

static bool fits_group(const Worker *worker, const Lane *lane)
{
    for (const Lane *other = worker->lanes; !lane->recorded && other < lane; other++)
        if (!other->recorded)
            return block_can_join(other->run, lane->run);
    return true;
}

void worker_make(Worker *worker, uint64_t first, uint64_t count, Batch *batch)
{
    const Design *design = worker->design;
    for (uint64_t index = first; index < first + count && !must_stop(worker); index++) {
        const Variant *variant = design_variant(design, index / design->replications);
        if (variant != worker->variant || worker->count == (worker->block ? block_capacity(worker->block) : 1))
            finish_group(worker, batch);
        if (variant != worker->variant)
            enter_variant(worker, variant);

        Lane *lane = &worker->lanes[worker->count];
        start_lane(worker, lane, index);
        if (!fits_group(worker, lane)) {
            finish_group(worker, batch);
            const Lane spare = worker->lanes[0];
            worker->lanes[0] = *lane;
            *lane = spare;
        }
        worker->count++;
    }
    finish_group(worker, batch);
}
