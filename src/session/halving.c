/* The two runs are stepped side by side, so no rows are kept. */
#include "src/session/halving.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/driver/driver.h"
#include "src/compile/compile.h"

#include <math.h>
#include <stdlib.h>

static int compare_changes(const void *left, const void *right)
{
    const ColumnChange *a = left, *b = right;
    return a->relative != b->relative ? (a->relative < b->relative ? 1 : -1)
                                      : (a->column > b->column) - (a->column < b->column);
}

/* A column that is 0 throughout the finer run is measured against the coarser. */
static void rank_columns(Halving *halving)
{
    for (ColumnChange *change = halving->columns.items; change < VEC_END(halving->columns); change++)
        if (change->difference > 0)
            change->relative = change->difference / (change->size > 0 ? change->size : change->coarse_size);
    qsort(halving->columns.items, halving->columns.count, sizeof(ColumnChange), compare_changes);
    halving->change = halving->columns.items->relative;
}

/* Compiles the run with another step and, unless it is NULL, another method. Its warnings are nothing new. */
static const Model *compile_with(const RunPair *pair, double dt, const char *method, Arena *arena, Diagnostics *errors)
{
    const Overrides *own = &pair->job->request.overrides;
    Overrides overrides = overrides_without_sets(own);
    for (size_t i = 0; i < own->sets.count; i++)
        VEC_PUSH(arena, overrides.sets, own->sets.items[i]);
    VEC_PUSH(arena, overrides.sets, (Override){arena_printf(arena, "DT=%s", number_exact(dt).text), "DT"});
    if (method)
        overrides.method = (Override){method, "METHOD"};
    Diagnostics *found = diagnostics_new();
    const Plan plan = program_plan(pair->job->program, pair->run, &overrides, arena, found);
    const Model *model = compile(&plan, arena, found);
    if (!model && errors)
        diagnostics_append(errors, found);
    diagnostics_free(found);
    return model;
}

/* An array whose size depends on DT has other columns in the finer run, so they are matched by title. */
static void match_columns(Halving *halving, const Model *coarse, const Model *fine, Arena *arena)
{
    Map by_title = {0};
    for (size_t i = 0; i < fine->columns.count; i++)
        map_put(&by_title, arena, fine->columns.items[i].title, &fine->columns.items[i]);
    for (const Column *column = coarse->columns.items; column < VEC_END(coarse->columns); column++) {
        const Column *match = map_get(&by_title, column->title);
        if (match)
            VEC_PUSH(arena, halving->columns, (ColumnChange){column, match->slot, .time = NAN});
    }
}

static void measure_sizes(const Halving *halving, const Run *fine)
{
    for (ColumnChange *change = halving->columns.items; change < VEC_END(halving->columns); change++)
        change->size = fmax(change->size, fabs(fine->slots[change->fine_slot]));
}

static void compare_row(const Halving *halving, const Run *coarse, const Run *fine)
{
    measure_sizes(halving, fine);
    for (ColumnChange *change = halving->columns.items; change < VEC_END(halving->columns); change++) {
        const double value = coarse->slots[change->column->slot],
                     difference = fabs(value - fine->slots[change->fine_slot]);
        change->coarse_size = fmax(change->coarse_size, fabs(value));
        if (difference > change->difference) {
            change->difference = difference;
            change->time = run_time(coarse);
        }
    }
}

/* The runs are compared at each row of the coarser, or at each of its steps if it has no rows. If the finer stops
 * first, its last values stand for the rest. */
static void step_together(const Halving *halving, Run *coarse, Run *fine)
{
    const bool has_rows = coarse->row_due;
    for (bool going = !coarse->failed && !fine->failed; going;
         going = run_advance(coarse, has_rows ? UINT64_MAX / 4 : 1, false)) {
        while (fine->step < 2 * coarse->step && run_advance(fine, 2 * coarse->step - fine->step, false))
            measure_sizes(halving, fine);
        if (fine->failed)
            return;
        compare_row(halving, coarse, fine);
    }
}

/* Compares a model with its copy at half the step. Errors go to `errors`, which may be NULL. */
static Halving halve(RunPair *pair, const Model *model, const char *method, Arena *arena, Diagnostics *errors)
{
    Halving halving = {.change = INFINITY};
    RunOptions options = pair->job->request.run_options;
    options.diagnostics = errors;
    Run *coarse = pair->coarse = run_start(model, &options);
    halving.dt = coarse->clock.dt;
    const Model *finer = coarse->failed ? NULL : compile_with(pair, halving.dt / 2, method, arena, errors);
    Run *fine = pair->fine = finer ? run_start(finer, &options) : NULL;
    if (fine) {
        match_columns(&halving, model, finer, arena);
        step_together(&halving, coarse, fine);
        halving.work = (double)(coarse->step + fine->step) * (double)(model->step.count + model->slot_count);
    }
    if (errors && !coarse->failed && (!fine || fine->failed))
        diagnose_note(errors, NO_SPAN, _("that is in the run with DT=%s"), number_exact(halving.dt / 2).text);
    if (fine && !fine->failed && !coarse->failed && halving.columns.count)
        rank_columns(&halving);
    halving.coarse_failed = coarse->failed && coarse->step > 0;
    run_free(coarse);
    run_free(fine);
    pair->coarse = pair->fine = NULL;
    return halving;
}

Halving halving_compare(RunPair *pair, const Model *model, Arena *arena, Diagnostics *errors)
{
    return halve(pair, model, NULL, arena, errors);
}

Halving halving_try(RunPair *pair, double dt, const char *method)
{
    Arena *arena = arena_new();
    const Model *model = compile_with(pair, dt, method, arena, NULL);
    const Halving halving = model ? halve(pair, model, method, arena, NULL) : (Halving){.change = INFINITY};
    arena_free(arena);
    return (Halving){.dt = dt, .change = halving.change, .work = halving.work};
}
