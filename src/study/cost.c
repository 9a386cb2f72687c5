#include "src/study/cost.h"

#include "runtime/driver/driver.h"
#include "src/study/batch.h"

#include <stdlib.h>

enum {
    BATCH_WORK = 1 << 22,  /* Beside computing this many values, handing a batch over costs nothing. */
    WAKING_WORK = 1 << 18, /* Waking the threads takes as long as computing this many values. */
    START_WORK = 2000,     /* Starting and recording a run costs as much as computing this many values. */
    BATCH_BYTES = 16 << 20,
    BATCHES_A_WORKER = 32, /* With at least so many each, the workers end together though some runs are longer. */
};

static RunCost estimate_run(const Design *design, uint64_t index)
{
    Setting *settings = design_new_settings(design);
    RunOptions options = design->run_options;
    options.interrupt = NULL;
    Run *run = design_start(design, index, settings, &options);
    const double span = run->failed ? 0 : fmax(0, run_quantity(run, QUANTITY_LENGTH) - run->clock.start);
    const double steps = span > 0 ? span / run->clock.dt : 0;
    const double rows = design->final ? fmax(1, (double)design->sample_times.count)
                                      : 1 + fmin(steps, span / run_quantity(run, QUANTITY_PRINT_PERIOD));
    const double points = design->plot_stride ? steps / (double)design->plot_stride : 0;
    const RunCost cost = {.work = START_WORK + (1 + steps) * (double)run->model->slot_count,
                          .bytes =
                              sizeof(Record) + (rows + points) * (double)(design_row_width(design) * sizeof(double))};
    run_free(run);
    free(settings);
    return cost;
}

RunCost cost_estimate(const Design *design)
{
    const RunCost first = estimate_run(design, 0), last = estimate_run(design, design_run_count(design) - 1);
    Block *block = design_new_block(design, design->variants.items->model);
    const RunCost cost = {fmax(first.work, last.work), fmax(first.bytes, last.bytes), block != NULL,
                          design->variants.items->model->scheme != NULL};
    block_free(block);
    return cost;
}

static double round_up(double count, double unit)
{
    return ceil(count / unit) * unit;
}

uint64_t cost_batch_size(RunCost cost, uint64_t runs, size_t workers)
{
    const double each = ceil((double)runs / (double)workers);
    double size = fmin(BATCH_WORK / cost.work, each / BATCHES_A_WORKER);
    if (cost.has_blocks) {
        /* A batch holds whole blocks, but narrower ones if that gives all workers the same number of them. */
        size = round_up(size, BLOCK_LANES);
        size = fmin(each, round_up(each / ceil(each / size), size > BLOCK_LANES ? BLOCK_LANES : BLOCK_GROUP));
    }
    return (uint64_t)fmax(1, fmin(size, BATCH_BYTES / cost.bytes));
}

bool cost_is_brief(RunCost cost, uint64_t runs)
{
    return cost.work * (double)runs <= BATCH_WORK;
}

bool cost_is_below_waking(RunCost cost, uint64_t runs)
{
    return !cost.has_events && cost.work * (double)runs <= WAKING_WORK;
}
