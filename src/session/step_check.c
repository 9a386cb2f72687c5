/* The two runs are stepped side by side, so no rows are kept. The advice is not extrapolated from the method's order,
 * which a switch or a table spoils: each step or method that it names has been tried in the same way. */
#include "src/session/step_check.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"
#include "runtime/driver/driver.h"
#include "src/compile/compile.h"
#include "src/report/report.h"
#include "src/session/results.h"

#include <stdlib.h>

#define TOLERANCE 0.01

/* The search for a step stops at these limits, or when so many halvings in a row have failed to cut the change by a
 * fifth. Work is counted in values computed, and this much takes some seconds. */
enum { MAX_HALVINGS = 12, MAX_STALLS = 3 };
#define MAX_WORK 4e9

typedef struct {
    const Column *column;
    Slot fine_slot;
    double difference, time; /* The runs differ most by this, at this time. */
    double size, coarse_size;
} ColumnChange;

typedef struct {
    VEC(ColumnChange) columns;
    double dt;       /* This is the step of the coarser run. */
    double greatest; /* This is the greatest change. It is infinite if a run failed. */
    double work;
} Halving;

typedef struct {
    Job *job;
    size_t run;
    Output *output;
    Run *coarse, *fine; /* They are kept here so that they are freed if memory runs out. */
    bool settled;
} StepCheck;

/* A column that is 0 throughout the finer run is measured against the coarser. */
static double change_of(const ColumnChange *change)
{
    return change->difference == 0 ? 0 : change->difference / (change->size > 0 ? change->size : change->coarse_size);
}

static int compare_changes(const void *left, const void *right)
{
    const ColumnChange *a = left, *b = right;
    return change_of(a) != change_of(b) ? (change_of(a) < change_of(b) ? 1 : -1)
                                        : (a->column > b->column) - (a->column < b->column);
}

/* Compiles the run with another step and, unless it is NULL, another method. Its warnings are nothing new. */
static const Model *compile_with(const StepCheck *check, double dt, const char *method, Arena *arena,
                                 Diagnostics *errors)
{
    const Overrides *own = &check->job->request.overrides;
    Overrides overrides = overrides_without_sets(own);
    for (size_t i = 0; i < own->sets.count; i++)
        VEC_PUSH(arena, overrides.sets, own->sets.items[i]);
    VEC_PUSH(arena, overrides.sets, (Override){arena_printf(arena, "DT=%s", number_exact(dt).text), "DT"});
    if (method)
        overrides.method = (Override){method, "METHOD"};
    Diagnostics *found = diagnostics_new();
    const Plan plan = program_plan(check->job->program, check->run, &overrides, arena, found);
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
        const Column *twin = map_get(&by_title, column->title);
        if (twin)
            VEC_PUSH(arena, halving->columns, (ColumnChange){column, twin->slot, .time = NAN});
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

/* The runs are compared at each row of the coarser, or at each of its steps if it has no rows, for as long as both go
 * on. */
static void step_together(const Halving *halving, Run *coarse, Run *fine)
{
    const bool has_rows = coarse->row_due;
    for (bool going = !coarse->failed && !fine->failed; going;
         going = run_advance(coarse, has_rows ? UINT64_MAX / 4 : 1, false)) {
        while (fine->step < 2 * coarse->step && run_advance(fine, 2 * coarse->step - fine->step, false))
            measure_sizes(halving, fine);
        if (fine->failed || fine->step < 2 * coarse->step)
            return;
        compare_row(halving, coarse, fine);
    }
}

/* Compares a model with its copy at half the step. Errors go to `errors`, which may be NULL. */
static Halving halve(StepCheck *check, const Model *model, const char *method, Arena *arena, Diagnostics *errors)
{
    Halving halving = {.greatest = INFINITY};
    RunOptions options = check->job->request.run_options;
    options.diagnostics = errors;
    Run *coarse = check->coarse = run_start(model, &options);
    halving.dt = coarse->clock.dt;
    const Model *finer = coarse->failed ? NULL : compile_with(check, halving.dt / 2, method, arena, errors);
    Run *fine = check->fine = finer ? run_start(finer, &options) : NULL;
    if (fine) {
        match_columns(&halving, model, finer, arena);
        step_together(&halving, coarse, fine);
        halving.work = (double)(coarse->step + fine->step) * (double)(model->step.count + model->slot_count);
    }
    if (errors && !coarse->failed && (!fine || fine->failed))
        diagnose_note(errors, NO_SPAN, _("that is in the run with DT=%s"), number_exact(halving.dt / 2).text);
    if (fine && !fine->failed && !coarse->failed && halving.columns.count) {
        qsort(halving.columns.items, halving.columns.count, sizeof(ColumnChange), compare_changes);
        halving.greatest = change_of(halving.columns.items);
    }
    run_free(coarse);
    run_free(fine);
    check->coarse = check->fine = NULL;
    return halving;
}

/* Returns only the figures of a halving, with no columns. */
static Halving try_step(StepCheck *check, double dt, const char *method)
{
    Arena *arena = arena_new();
    const Model *model = compile_with(check, dt, method, arena, NULL);
    const Halving halving = model ? halve(check, model, method, arena, NULL) : (Halving){.greatest = INFINITY};
    arena_free(arena);
    return (Halving){.dt = dt, .greatest = halving.greatest, .work = halving.work};
}

/* The verdict */

static const char *percent(Arena *arena, double share)
{
    return arena_printf(arena, share >= 0.1 && share < 1e4 ? "%.0f%%" : "%.2g%%", 100 * share);
}

static bool draws_at_each_step(const System *system)
{
    for (size_t i = 0; i < system->equations.count; i++)
        for (size_t k = 0; k < system->equations.items[i]->term_count; k++) {
            const Term *term = system->equations.items[i]->terms[k];
            if (term->kind == TERM_OP && term->op == OP_CALL && term->site_info->site.routine->random)
                return true;
        }
    return false;
}

static const char *advise_step(StepCheck *check, Halving halving, Arena *arena)
{
    int stalls = 0;
    for (int i = 0; i < MAX_HALVINGS && stalls < MAX_STALLS && 2 * halving.work < MAX_WORK; i++) {
        const double before = halving.greatest;
        halving = try_step(check, halving.dt / 2, NULL);
        if (halving.greatest < TOLERANCE)
            return arena_printf(arena, _("DT=%s would bring the change under 1%%."), number_exact(halving.dt).text);
        stalls = halving.greatest < 0.8 * before ? 0 : stalls + 1;
    }
    const NumberText dt = number_exact(halving.dt);
    if (stalls < MAX_STALLS && isfinite(halving.greatest))
        return arena_printf(arena, _("At DT=%s the change is still %s, and no smaller step was tried."), dt.text,
                            percent(arena, halving.greatest));
    return arena_printf(
        arena,
        _("A smaller step does not help, down to DT=%s. Look for what acts once a step: a level with no DT, a pulse "
          "with no width, or a switch that jumps."),
        dt.text);
}

static const char *verdict(StepCheck *check, const Halving *halving, Arena *arena)
{
    const Model *model = check->job->model;
    const NumberText dt = number_exact(halving->dt);
    if (halving->greatest < TOLERANCE)
        return arena_printf(arena, _("DT=%s is small enough: halving it changes no printed variable by 1%%."), dt.text);
    const ColumnChange *worst = halving->columns.items;
    const char *text =
        arena_printf(arena, _("The results depend on the step: halving DT=%s changes %s by %s at time %s."), dt.text,
                     worst->column->caption, percent(arena, halving->greatest), number_exact(worst->time).text);
    const char *advice = advise_step(check, *halving, arena), *more = "";
    if (model->system.method != METHOD_RK4 && 4 * halving->work < MAX_WORK &&
        try_step(check, halving->dt, "RK4").greatest < TOLERANCE)
        /* xgettext:no-c-format */
        more = _("METHOD RK4 would bring it under 1% with the present step.");
    else if (draws_at_each_step(&model->system))
        more = _("The model draws random numbers at each step, so another step gives other draws.");
    return arena_printf(arena, "%s\n%s%s%s", text, advice, *more ? "\n" : "", more);
}

/* The report */

static size_t name_width(const Halving *halving)
{
    size_t width = 0;
    for (size_t i = 0; i < halving->columns.count; i++) {
        const size_t own = heading_width(&(Heading){.title = halving->columns.items[i].column->caption});
        width = own > width ? own : width;
    }
    return width;
}

static void write_section(StepCheck *check, const Halving *halving)
{
    const Job *job = check->job;
    Section *section =
        section_new(report_run_title(job->model_arena, job->model, job_run_count(job) > 1, check->run + 1));
    section_add_heading(section,
                        (Heading){_("VARIABLE"), "VARIABLE", .kind = COLUMN_TEXT, .width = name_width(halving)});
    section_add_heading(section, (Heading){_("CHANGE"), .key = "CHANGE"});
    section_add_heading(section, time_heading(job->model));
    output_begin(check->output, section);
    const bool for_people = job->request.format == FORMAT_TABLE;
    for (const ColumnChange *change = halving->columns.items; change < VEC_END(halving->columns); change++) {
        const char *name = for_people ? change->column->caption : change->column->title;
        output_row(check->output,
                   (TableCell[]){TEXT_CELL(name), NUMBER_CELL(change_of(change)), NUMBER_CELL(change->time)});
    }
    section->conclusion = for_people ? verdict(check, halving, section->arena) : NULL;
    output_end(check->output);
}

static void check_run(StepCheck *check)
{
    Job *job = check->job;
    const Model *model = job_compile(job, check->run);
    if (model && !model->columns.count)
        diagnose_error(job->diagnostics, NO_SPAN, _("the model prints no variable, so there is nothing to compare"));
    if (!model || !model->columns.count)
        return;
    const Halving halving = halve(check, model, NULL, job->model_arena, job->diagnostics);
    job_print_diagnostics(job);
    check->settled &= halving.greatest < TOLERANCE;
    if (isinf(halving.greatest))
        return;
    check->output = check->output ? check->output : results_open(job);
    if (check->output)
        write_section(check, &halving);
}

static void check_runs(void *data)
{
    StepCheck *check = data;
    for (size_t i = 0; i < job_run_count(check->job); i++) {
        check->run = job_first_run(check->job) + i;
        check_run(check);
    }
}

bool step_check_job(Job *job)
{
    StepCheck check = {job, .settled = true};
    if (!memory_guard(check_runs, &check)) {
        run_free(check.coarse);
        run_free(check.fine);
        output_abandon(check.output);
        memory_exhausted();
    }
    if (check.output)
        results_close(job, check.output);
    return check.settled;
}
