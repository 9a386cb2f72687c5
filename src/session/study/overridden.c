#include "src/session/study/overridden.h"

#include "runtime/base/i18n.h"
#include "src/study/parameter.h"

#include <string.h>

static bool is_data_of(const Statement *statement, const Variable *variable)
{
    return statement->kind == STATEMENT_DATA && strcmp(statement->target->name.key, variable->key) == 0;
}

/* A change keeps the place of the statement that it replaces, so only the place of its value tells it apart. */
static bool has_value_from(const Plan *plan, const Variable *variable, Span span)
{
    for (size_t i = 0; i < plan->statements.count; i++) {
        const Statement *statement = plan->statements.items[i];
        if (is_data_of(statement, variable) && statement->value->span.source == span.source &&
            statement->value->span.start == span.start)
            return true;
    }
    return false;
}

/* The variable is NULL where the study changes only a part of one. */
static void warn_of_change(const Plan *first, const Plan *rerun, const Variable *variable, Diagnostics *diagnostics)
{
    for (size_t i = 0; variable && i < rerun->statements.count; i++) {
        const Statement *statement = rerun->statements.items[i];
        if (is_data_of(statement, variable) && !has_value_from(first, variable, statement->value->span))
            diagnose_warning(diagnostics, statement->value->span,
                             _("this change has no effect, because the study gives %s its own values"), variable->name);
    }
}

void overridden_warn(const Job *job, const StudyRequest *request, const Design *design, size_t run)
{
    if (run == 0 || design->factors.count + request->draws.count == 0)
        return;
    Arena *arena = job->model_arena;
    const Model *model = design->variants.items->model;
    Diagnostics *ignored = diagnostics_new();
    const Plan first = program_plan(job->program, 0, NULL, arena, ignored);
    const Plan rerun = program_plan(job->program, run, NULL, arena, ignored);
    diagnostics_free(ignored);
    for (const Factor *factor = design->factors.items; factor < VEC_END(design->factors); factor++) {
        const char *name = factor->spelling ? factor->spelling : factor->name;
        warn_of_change(&first, &rerun, parameter_variable(model, name, "", arena), job->diagnostics);
    }
    for (size_t i = 0; i < request->draws.count; i++) {
        const char *draw = program_respell(job->program, request->draws.items[i], arena);
        warn_of_change(&first, &rerun, parameter_variable(model, draw, "=", arena), job->diagnostics);
    }
}
