/* A step lets a scheme's events happen, sets the clock, computes the equations, checks their values, and decides which
 * outputs are due. A run starts on the bytecode, and moves to native code once it has lasted long enough to repay the
 * cost of making that code. */
#include "runtime/driver/driver.h"

#include "runtime/base/memory.h"
#include "runtime/driver/replay.h"
#include "runtime/driver/start.h"
#include "runtime/evaluate/execute.h"
#include "runtime/evaluate/fault.h"
#include "runtime/evaluate/flags.h"
#include "runtime/evaluate/kernels.h"
#include "runtime/evaluate/loop.h"
#include "runtime/evaluate/segment.h"
#include "runtime/evaluate/x86/native.h"
#include "runtime/scheme/scheme.h"

#include <stdlib.h>

/* Checking this many variables is quicker than asking the processor for its flags. */
enum { FEW_VARIABLES = 32 };

void run_report_fault(Run *run)
{
    if (!run->fault_pending)
        return;
    run->fault_pending = false;
    if (!run->options.diagnostics)
        return;
    const Slot slot = fault_find(run);
    Tracer *tracer = tracer_new(run->model, false);
    const bool repeated = replay_fault(run, tracer) == slot;
    fault_describe(run, slot, repeated ? tracer : NULL);
    tracer_free(tracer);
}

static bool may_be_faulty(const Run *run)
{
    const Model *model = run->model;
    if (run->check_each_step || model->watched_count <= FEW_VARIABLES)
        return !kernel_all_finite(run->slots + model->watched_slot, model->watched_count);
    return flags_raised();
}

static bool check_variables(Run *run)
{
    run->check_each_step |= flags_raised();
    if (!may_be_faulty(run) || fault_check(run))
        return true;
    run_report_fault(run);
    return false;
}

/* Does the part of a step that follows the equations, and returns false if the run fails. */
static bool finish_step(Run *run)
{
    run->row_due = run->point_due = false;
    if (run->failed || !check_variables(run))
        return false;
    if (run->scheme && !scheme_recheck_conditions(run))
        return false;
    run->last |= run->scheme && scheme_ended(run);
    run_update_due_flags(run);
    if (run->last)
        scheme_finish(run);
    return true;
}

/* Native code is not worth making for the last few steps. LENGTH may yet grow, though, so the question comes up again
 * later. */
static void consider_native(Run *run)
{
    const uint64_t break_even = native_break_even_steps(run->model), end = run->schedule.last_step;
    if (run->options.evaluator == EVALUATOR_AUTO && !run->model->ends_by_itself && end < run->step + break_even)
        run->steps_until_native = break_even;
    else
        run->native = native_new(run->model, run->options.vectors);
}

static void attach_native(Run *run)
{
    if (!run->options.native && run->steps_until_native && !--run->steps_until_native)
        consider_native(run);
    const Native *native = run->native ? run->native : run->options.native;
    if (native)
        native_attach(native, &run->workspace);
}

static void compute_step(Run *run)
{
    if (!run->workspace.native)
        attach_native(run);
    if (run->workspace.native && !run->tracer)
        native_run(run, 1);
    else
        execute_code(run, run->model->step);
}

static void reset_native(Run *run)
{
    run->native = NULL;
    run->steps_until_native = run->options.evaluator == EVALUATOR_AUTO     ? native_break_even_steps(run->model)
                              : run->options.evaluator == EVALUATOR_NATIVE ? 1
                                                                           : 0;
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A scheme with no equations needs only the steps at which an output is due or a waiting signal must be tried again. */
static uint64_t next_needed_step(const Run *run, uint64_t limit, bool points)
{
    const Model *model = run->model;
    if (model->system.equations.count)
        return run->step + 1;
    uint64_t step = earlier(scheme_next_step(run), run->step + earlier(limit, (uint64_t)MAX_STEPS));
    if (!model->ends_by_itself)
        step = earlier(step, run->schedule.last_step);
    if (model->columns.count)
        step = earlier(step, output_timer_next_step(&run->schedule.rows, &run->clock, run->step));
    if (points)
        step = earlier(step, output_timer_next_step(&run->schedule.points, &run->clock, run->step));
    return step > run->step ? step : run->step + 1;
}

/* Runs the scheme's events up to a step, and leaves the clock one step short of it. */
static bool run_events_until(Run *run, uint64_t step)
{
    if (!scheme_advance(run, step))
        return false;
    step = scheme_reached_step(run, step);
    if (step > run->step + 1) {
        run->step = step - 1;
        run_set_quantity(run, QUANTITY_TIME, clock_time(&run->clock, run->step));
    }
    return true;
}

static bool schedule_still_holds(const Run *run)
{
    const OutputSchedule *schedule = &run->schedule;
    return run_quantity(run, QUANTITY_LENGTH) == schedule->length &&
           run_quantity(run, QUANTITY_PRINT_PERIOD) == schedule->rows.period &&
           run_quantity(run, QUANTITY_PLOT_PERIOD) == schedule->points.period;
}

static bool is_interrupted(const Run *run)
{
    return run->options.interrupt && *run->options.interrupt;
}

/* Computes steps of equations up to the first that finish_step must see, or until `limit` of them are done. */
static void compute_steps(Run *run, uint64_t limit, bool points)
{
    const OutputSchedule *schedule = &run->schedule;
    const double row = output_timer_next_horizon(&schedule->rows, &run->clock, !run->options.skips_rows);
    const double point = output_timer_next_horizon(&schedule->points, &run->clock, points);
    const double due = row < point ? row : point;
    do {
        run_tick(run);
        compute_step(run);
    } while (run_quantity(run, QUANTITY_HORIZON) < due && run->step < schedule->last_step && limit-- > 1 &&
             schedule_still_holds(run) && !(run->last || run->paused || run->failed) && !is_interrupted(run) &&
             !may_be_faulty(run));
}

static bool take_steps(Run *run, uint64_t limit, bool points)
{
    run->paused = false;
    if (run->scheme && !run_events_until(run, next_needed_step(run, limit, points)))
        return false;
    compute_steps(run, run->scheme ? 1 : limit, points);
    return finish_step(run);
}

bool run_advance(Run *run, uint64_t limit, bool points)
{
    if (run->last || run->failed)
        return false;
    flags_clear();
    const uint64_t from = run->step;
    const bool rows = !run->options.skips_rows;
    while (take_steps(run, limit - (run->step - from), points)) {
        if (run->last || run->paused || (rows && run->row_due) || (points && run->point_due) ||
            run->step - from >= limit || is_interrupted(run))
            return true;
    }
    return false;
}

bool run_step(Run *run)
{
    return run_advance(run, 1, false);
}

Run *run_start_traced(const Model *model, const RunOptions *options, Tracer *tracer)
{
    Run *run = memory_alloc(1, sizeof *run);
    run->model = model;
    run->options = *options;
    run->slots = memory_alloc(model->slot_count, sizeof *run->slots);
    run->memory = memory_alloc(model->system.cell_count, sizeof *run->memory);
    run->warned = memory_alloc(model->system.warning_count + 1, sizeof *run->warned);
    run->workspace = workspace_new(model);
    run->schedule = output_schedule_new();
    run->tracer = tracer;
    reset_native(run);

    flags_clear();
    start_pass(run);
    run_report_fault(run);
    if (run->failed || !start_check_length_and_periods(run))
        return run;
    run_set_time(run, run->clock.start);
    execute_code(run, model->fixed);
    if (model->scheme) {
        scheme_start(run);
        if (run->failed || !scheme_advance(run, 0))
            return run;
    }
    execute_code(run, model->first);
    finish_step(run);
    return run;
}

Run *run_start(const Model *model, const RunOptions *options)
{
    return run_start_traced(model, options, NULL);
}

Run *run_copy(const Run *run)
{
    const Model *model = run->model;
    Run *copy = memory_copy(run, 1, sizeof *run);
    copy->slots = memory_copy(run->slots, model->slot_count, sizeof *run->slots);
    copy->memory = memory_copy(run->memory, model->system.cell_count, sizeof *run->memory);
    copy->warned = memory_copy(run->warned, model->system.warning_count + 1, sizeof *run->warned);
    copy->rings = rings_copy(&run->rings);
    copy->scheme = scheme_copy(run->scheme);
    copy->journal = journal_copy(&run->journal);
    copy->workspace = workspace_new(model);
    reset_native(copy);
    return copy;
}

void run_free(Run *run)
{
    if (!run)
        return;
    scheme_free(run->scheme);
    native_free(run->native);
    workspace_free(&run->workspace);
    journal_free(&run->journal);
    rings_free(&run->rings);
    free(run->warned);
    free(run->memory);
    free(run->slots);
    free(run);
}

void run_set(Run *run, const Variable *variable, size_t element, double value)
{
    run_set_elements(run, variable, element, &value, 1);
}

void run_set_elements(Run *run, const Variable *variable, size_t first, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!variable_has_hole(variable, first + i)) {
            journal_add(&run->journal, (JournalEntry){run->step, variable, first + i, values[i]});
            run->slots[variable->slot + first + i] = values[i];
        }
    run->check_each_step = true;
    if (variable_is_fixed(variable)) {
        execute_code(run, run->model->fixed);
        segment_clear_all(&run->workspace);
    }
    if (variable == run->model->system.quantities[QUANTITY_LENGTH] && !run->failed)
        run->last = run_reaches_length(run);
    if (run->scheme)
        scheme_note_external_change(run);
}
