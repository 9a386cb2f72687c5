#include "src/analyse/loops/call_log.h"

#include "stdlib/stochastic.h"

#include <string.h>

static double call_and_log(const Call *call)
{
    const LoggedCall *logged = (const LoggedCall *)call->site->routine;
    const Routine *routine = logged->routine;
    if (!routine->random)
        return logged->values[call->element] = routine->call(call);
    Cell *stream = memcpy(call_log_stream(logged, call->element), call->memory, routine->cells * sizeof(Cell));
    logged->values[call->element] = routine->call(call);
    logged->means[call->element] = stochastic_mean(routine, call);
    memcpy(stream + routine->cells, call->memory, routine->cells * sizeof(Cell));
    return logged->values[call->element];
}

static LoggedCall *logged_call_new(const Equation *equation, const TermSite *info, Arena *arena)
{
    const Routine *routine = info->site.routine;
    const size_t count = info->inspected ? info->inspected->count : domain_count(equation->domain);
    LoggedCall *logged = NEW(arena, LoggedCall);
    *logged = (LoggedCall){*routine,
                           routine,
                           count,
                           NEW_ARRAY(arena, double, count),
                           routine->random ? NEW_ARRAY(arena, Cell, 2 * count * routine->cells) : NULL,
                           routine->random ? NEW_ARRAY(arena, double, count) : NULL};
    logged->logging.call = call_and_log;
    return logged;
}

CallLog call_log_new(const Model *model, const LinkScope *scope, Arena *arena)
{
    const System *system = &model->system;
    LoggedCall **calls = NEW_ARRAY(arena, LoggedCall *, system->warning_count + 1);
    for (size_t i = 0; i < system->equations.count; i++) {
        const Equation *equation = system->equations.items[i];
        for (size_t k = 0; scope->groups[equation->target.variable->number] && k < equation->term_count; k++) {
            const Term *term = equation->terms[k];
            if (term->kind == TERM_OP && term->op == OP_CALL && term->site_info->site.routine->cells)
                calls[term->site_info->site.warning] = logged_call_new(equation, term->site_info, arena);
        }
    }
    Model *copy = arena_copy(arena, model, 1, sizeof *model);
    copy->sites.items = arena_copy(arena, model->sites.items, model->sites.count, sizeof(Site));
    for (Site *site = copy->sites.items; site < VEC_END(copy->sites); site++)
        if (site->routine && calls[site->warning] && calls[site->warning]->routine == site->routine)
            site->routine = &calls[site->warning]->logging;
    return (CallLog){copy, calls};
}
