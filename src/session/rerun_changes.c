#include "src/session/rerun_changes.h"

#include "runtime/base/i18n.h"
#include "runtime/base/map.h"

static Plan plan_of(const Job *job, size_t run, const Overrides *overrides, Arena *arena)
{
    Diagnostics *ignored = diagnostics_new();
    const Plan plan = program_plan(job->program, run, overrides, arena, ignored);
    diagnostics_free(ignored);
    return plan;
}

/* A change keeps the place of the statement that it replaces, so only the place of its value tells it apart. */
static const char *key_of(const Statement *data, Arena *arena)
{
    return arena_printf(arena, "%p %u", (const void *)data->value->span.source, data->value->span.start);
}

static void add_values(Map *values, Plan plan, Arena *arena)
{
    for (size_t i = 0; i < plan.statements.count; i++)
        if (plan.statements.items[i]->kind == STATEMENT_DATA)
            map_put(values, arena, key_of(plan.statements.items[i], arena), values);
}

void rerun_changes_warn(const Job *job, size_t run)
{
    const Overrides sets = {.sets = job->request.overrides.sets};
    if (run == 0 || job_run_count(job) == 1 || sets.sets.count == 0)
        return;
    Arena *arena = arena_new_child(job->model_arena);
    Map first_or_kept = {0};
    add_values(&first_or_kept, plan_of(job, 0, NULL, arena), arena);
    add_values(&first_or_kept, plan_of(job, run, &sets, arena), arena);
    const Plan rerun = plan_of(job, run, NULL, arena);
    for (size_t i = 0; i < rerun.statements.count; i++) {
        const Statement *statement = rerun.statements.items[i];
        if (statement->kind == STATEMENT_DATA && !map_get(&first_or_kept, key_of(statement, arena)))
            diagnose_warning(job->diagnostics, statement->value->span,
                             _("this change has no effect, because %s gives %s its own value"), sets.sets.items->origin,
                             statement->target->name.text);
    }
    arena_free(arena);
}
