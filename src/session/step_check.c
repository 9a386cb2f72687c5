/* The advice is not extrapolated from the method's order, which a switch or a table spoils: each step or method that it
 * names has been tried. */
#include "src/session/step_check.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/number.h"
#include "runtime/driver/driver.h"
#include "src/report/report.h"
#include "src/session/halving.h"
#include "src/session/results.h"

#define TOLERANCE 0.01

/* The search for a step stops at these limits, or when so many halvings in a row have failed to cut the change by a
 * fifth. Work is counted in values computed, and this much takes some seconds. */
enum { MAX_HALVINGS = 12, MAX_STALLS = 3, MAX_RETRIES = 4 };
#define MAX_WORK 4e9

typedef struct {
    RunPair pair;
    Output *output;
    bool settled;
} StepCheck;

/* The verdict */

static const char *percent(Arena *arena, double share)
{
    return arena_printf(arena, share >= 0.1 && share < 1e4 ? "%.0f%%" : "%.2g%%", 100 * share);
}

static bool is_draw(const Equation *equation, const Term *term)
{
    (void)equation;
    return term->kind == TERM_OP && term->op == OP_CALL && term->site_info->site.routine->random;
}

static bool is_lagged_rate(const Equation *equation, const Term *term)
{
    return equation->target.variable->kind != VARIABLE_LEVEL && !equation->skips_step_zero && term->kind == TERM_READ &&
           term->reference.when != WHEN_NOW && term->reference.variable->kind == VARIABLE_RATE;
}

/* Returns the first equation of the step that has such a term, or NULL. */
static const Equation *find_equation(const System *system, bool is_wanted(const Equation *, const Term *))
{
    for (size_t i = 0; i < system->equations.count; i++)
        for (size_t k = 0; k < system->equations.items[i]->term_count; k++)
            if (is_wanted(system->equations.items[i], system->equations.items[i]->terms[k]))
                return system->equations.items[i];
    return NULL;
}

static const char *advise_step(StepCheck *check, Halving halving, Arena *arena)
{
    int stalls = 0;
    for (int i = 0; i < MAX_HALVINGS && stalls < MAX_STALLS && 2 * halving.work < MAX_WORK; i++) {
        const double before = halving.change;
        halving = halving_try(&check->pair, halving.dt / 2, NULL);
        if (halving.change < TOLERANCE)
            return arena_printf(arena, _("DT=%s would bring the change under 1%%."), number_exact(halving.dt).text);
        stalls = halving.change < 0.8 * before ? 0 : stalls + 1;
    }
    const NumberText dt = number_exact(halving.dt);
    if (stalls < MAX_STALLS && isfinite(halving.change))
        return arena_printf(arena, _("At DT=%s the change is still %s, and no smaller step was tried."), dt.text,
                            percent(arena, halving.change));
    return arena_printf(arena,
                        _("A smaller step does not help, down to DT=%s. Look for what acts once a step, such as a "
                          "level with no DT or a switch that jumps, and for a difference that is 0 but for rounding."),
                        dt.text);
}

static const char *verdict(StepCheck *check, const Halving *halving, Arena *arena)
{
    const Model *model = check->pair.job->model;
    const NumberText dt = number_exact(halving->dt);
    if (halving->change < TOLERANCE)
        return arena_printf(arena, _("DT=%s is small enough: halving it changes no printed variable by 1%%."), dt.text);
    const ColumnChange *worst = halving->columns.items;
    const char *text =
        arena_printf(arena, _("The results depend on the step: halving DT=%s changes %s by %s at time %s."), dt.text,
                     worst->column->caption, percent(arena, halving->change), number_exact(worst->time).text);
    const Equation *lagging = find_equation(&model->system, is_lagged_rate);
    const char *advice = advise_step(check, *halving, arena), *more = "";
    if (model->system.method != METHOD_RK4 && 4 * halving->work < MAX_WORK &&
        halving_try(&check->pair, halving->dt, "RK4").change < TOLERANCE)
        /* xgettext:no-c-format */
        more = _("METHOD RK4 would bring it under 1% with the present step.");
    else if (find_equation(&model->system, is_draw))
        more = _("The model draws random numbers at each step, so another step gives other draws.");
    else if (lagging && lagging->owner)
        more = arena_printf(arena,
                            _("%s reads a rate of the step before, and no method makes up for that lag. If none is "
                              "meant, write .KL for .JK."),
                            lagging->owner->name);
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
    const Job *job = check->pair.job;
    Section *section =
        section_new(report_run_title(job->model_arena, job->model, job_run_count(job) > 1, check->pair.run + 1));
    section_add_heading(section,
                        (Heading){_("VARIABLE"), "VARIABLE", .kind = COLUMN_TEXT, .width = name_width(halving)});
    section_add_heading(section, (Heading){_("CHANGE"), .key = "CHANGE"});
    section_add_heading(section, time_heading(job->model));
    output_begin(check->output, section);
    const bool for_people = job->request.format == FORMAT_TABLE;
    for (const ColumnChange *change = halving->columns.items; change < VEC_END(halving->columns); change++) {
        const char *name = for_people ? change->column->caption : change->column->title;
        output_row(check->output,
                   (TableCell[]){TEXT_CELL(name), NUMBER_CELL(change->relative), NUMBER_CELL(change->time)});
    }
    section->conclusion = for_people ? verdict(check, halving, section->arena) : NULL;
    output_end(check->output);
}

/* Too long a step is a common cause of an overflow, and of a stock that goes below 0. */
static void advise_on_failure(StepCheck *check, Halving halving)
{
    for (int i = 0; i < MAX_RETRIES && isinf(halving.change) && 2 * halving.work < MAX_WORK; i++)
        halving = halving_try(&check->pair, halving.dt / 2, NULL);
    if (isfinite(halving.change))
        diagnose_note(check->pair.job->diagnostics, NO_SPAN, _("with DT=%s the run does not fail"),
                      number_exact(halving.dt).text);
}

static void check_run(StepCheck *check)
{
    Job *job = check->pair.job;
    const Model *model = job_compile(job, check->pair.run);
    if (model && !model->columns.count)
        diagnose_error(job->diagnostics, NO_SPAN, _("the model prints no variable, so there is nothing to compare"));
    if (!model || !model->columns.count)
        return;
    const Halving halving = halving_compare(&check->pair, model, job->model_arena, job->diagnostics);
    if (halving.coarse_failed)
        advise_on_failure(check, halving);
    job_print_diagnostics(job);
    check->settled &= halving.change < TOLERANCE;
    if (isinf(halving.change))
        return;
    check->output = check->output ? check->output : results_open(job);
    if (check->output)
        write_section(check, &halving);
}

static void check_runs(void *data)
{
    StepCheck *check = data;
    for (size_t i = 0; i < job_run_count(check->pair.job); i++) {
        check->pair.run = job_first_run(check->pair.job) + i;
        check_run(check);
    }
}

bool step_check_job(Job *job)
{
    StepCheck check = {{.job = job}, .settled = true};
    if (!memory_guard(check_runs, &check)) {
        run_free(check.pair.coarse);
        run_free(check.pair.fine);
        output_abandon(check.output);
        memory_exhausted();
    }
    if (check.output)
        results_close(job, check.output);
    return check.settled;
}
