/* The reasons not to trust an optimum. */
#include "src/session/analysis/optimise_result.h"

#include "runtime/base/i18n.h"
#include "src/session/analysis/failed_runs.h"
#include "src/session/analysis/parameters.h"

#include <string.h>

static const char *sides_text(const Analysis *analysis, const Constraint *constraint, const double *outputs)
{
    const size_t left = constraint->lesser < constraint->greater ? constraint->lesser : constraint->greater;
    const bool look_alike = strcmp(number_short(outputs[left]).text, number_short(outputs[left + 1]).text) == 0;
    NumberText (*const write)(double) = look_alike ? number_exact : number_short;
    return arena_printf(analysis->arena, _("its sides are %s and %s"), write(outputs[left]).text,
                        write(outputs[left + 1]).text);
}

static void report_infeasible(Analysis *analysis, const OptimiseResult *result)
{
    const Optimum *optimum = &result->optimum;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    diagnose_error(diagnostics, NO_SPAN, _("no point that was tried meets the conditions; the nearest is shown"));
    VEC_PUSH(analysis->section->arena, analysis->section->cautions,
             _("No point that was tried meets the conditions. The nearest is shown."));
    for (size_t i = 0; i < result->conditions.constraints.count; i++) {
        const Constraint *constraint = &result->conditions.constraints.items[i];
        if (!constraint_holds(constraint, optimum->best.outputs, optimum->constraint_scales[i]))
            diagnose_note(diagnostics, NO_SPAN, _("%s does not hold there: %s"), result->conditions.texts.items[i],
                          sides_text(analysis, constraint, optimum->best.outputs));
    }
}

static void caution_of_condition(Analysis *analysis, const OptimiseResult *result, size_t number)
{
    const Constraint *constraint = &result->conditions.constraints.items[number];
    const char *text = result->conditions.texts.items[number],
               *sides = sides_text(analysis, constraint, result->outputs);
    const double excess = result->outputs[constraint->lesser] - result->outputs[constraint->greater],
                 margin = result->condition_margins[number];
    const bool holds = constraint_holds(constraint, result->outputs, result->optimum.constraint_scales[number]);
    if (constraint->relation == RELATION_EQUAL ? !holds && fabs(excess) > margin : !holds)
        ANALYSIS_WARN(analysis, _("%s does not hold on the fresh replications: %s"), text, sides);
    else if (constraint->relation != RELATION_EQUAL && margin > 0 && excess + margin > 0)
        ANALYSIS_WARN(analysis, _("%s may hold only by chance: %s, give or take %s"), text, sides,
                      number_short(margin).text);
    else
        return;
    diagnose_hint(analysis->job->diagnostics, _("raise %s, or leave the condition a margin"),
                  analysis->request->names->runs);
}

/* Returns the span of the values on a profile that are exactly as good as the best. */
static Range tied_values(const Profile *profile, PointRank best, double value)
{
    Range tied = {value, value};
    for (const ProfilePoint *point = profile->points; point < profile->points + profile->count; point++)
        if (point->rank.cost == best.cost && point->rank.violation == best.violation)
            range_include(&tied, point->value);
    return tied;
}

static void caution_of_parameter(Analysis *analysis, const OptimiseResult *result, const bool *sizes, size_t number)
{
    const Interval *interval = &analysis->space.items[number];
    const Profile *profile = &result->optimum.profiles[number];
    const char *name = analysis_parameter_name(analysis, number);
    const double value = result->optimum.best.values[number];
    const Variable *variable = parameters_find(analysis, analysis->request->free.items[number].name).variable;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    const Range tied = tied_values(profile, result->optimum.best.rank, value);
    const bool is_fraction =
        !interval_is_discrete(interval) && value != floor(value) && (!variable || sizes[variable->number]);
    if (profile->count && profile->is_flat) {
        ANALYSIS_WARN(analysis, _("%s changes nothing at the best point, so its value means nothing"), name);
    } else if (tied.high - tied.low > 1e-3 * interval_width(interval) && !is_fraction) {
        ANALYSIS_WARN(analysis, _("other values of %s, between %s and %s, are just as good"), name,
                      number_short(tied.low).text, number_short(tied.high).text);
    } else if (interval_has_end_at(interval, value) && interval->levels.count != 2) {
        ANALYSIS_WARN(analysis, _("%s is on its bound, %s, so a wider range may hold a better point"), name,
                      number_short(value).text);
    } else if (is_fraction) {
        ANALYSIS_WARN(analysis, _("%s sets a size, but was free to be a fraction"), name);
        diagnose_hint(diagnostics, _("give it a step, as in %s %s=%s:%s:1"), analysis->request->names->free,
                      analysis->request->free.items[number].name, number_exact(interval->low).text,
                      number_exact(interval->high).text);
    }
}

void optimise_cautions(Analysis *analysis, const OptimiseResult *result)
{
    const Response *response = &analysis->response;
    const bool is_feasible = optimise_result_is_feasible(result);
    if (result->optimum.cut_short)
        analysis_caution_of_budget(analysis);
    const bool *sizes = parameters_find_sizes(&analysis->job->plan, analysis->job->model, analysis->arena);
    for (size_t i = 0; i < analysis->space.count; i++)
        caution_of_parameter(analysis, result, sizes, i);
    for (size_t i = 0; is_feasible && result->was_measured_again && i < result->conditions.constraints.count; i++)
        caution_of_condition(analysis, result, i);
    if (response_replications(response) > 1 && !result->was_measured_again && !response->stopped)
        ANALYSIS_WARN(analysis,
                      _("the best point failed on a fresh replication, so the outcomes are those of the search"));
    analysis_caution_of_chance(analysis);
    failed_runs_report(analysis, _("the search counted them as bad points"));
    if (!is_feasible)
        report_infeasible(analysis, result);
}
