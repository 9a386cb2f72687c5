/* The best point, its outcomes beside those of the model's own values, and a profile along each free parameter. */
#include "src/session/analysis/optimise_result.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

static void write_values(Analysis *analysis, const OptimiseResult *result)
{
    static const char *const keys[] = {N_("VALUE")};
    const size_t count = analysis->space.count;
    Words names = {0};
    double *numbers = NEW_ARRAY(analysis->arena, double, count + 1);
    for (size_t i = 0; i <= count; i++) {
        const char *name = i < count ? analysis_parameter_name(analysis, i) : "OBJECTIVE";
        VEC_PUSH(analysis->arena, names, name);
        numbers[i] = i < count ? result->optimum.best.values[i] : result->outputs[0];
    }
    analysis_write_rows(analysis, keys, COUNT_OF(keys), names, numbers, _("OBJECTIVE"));
}

static void add_outcome(const Analysis *analysis, const OptimiseResult *result, Table *table, size_t output)
{
    const double value = result->outputs[output];

    table_add_cell(table, TEXT_CELL(analysis_outcome(analysis, output)->title));
    table_add_cell(table, NUMBER_CELL(result->before ? result->before[output] : NAN));
    table_add_cell(table, NUMBER_CELL(value));
    if (!result->was_measured_again)
        return;
    table_add_cell(table, NUMBER_CELL(value - result->margins[output]));
    table_add_cell(table, NUMBER_CELL(value + result->margins[output]));
    table_add_cell(table, NUMBER_CELL(result->optimum.best.outputs[output]));
}

/* A side that is a number says nothing, and a repeated one nothing new. */
static bool is_worth_showing(const Analysis *analysis, size_t output)
{
    const size_t *results = analysis->compiled->variants.items->result_indices.items;
    for (size_t earlier = 0; earlier < output; earlier++)
        if (results[earlier] == results[output])
            return false;
    return output == 0 || !expr_is_number(analysis->design.overrides.outcomes.items[output]);
}

static void add_outcomes(const Analysis *analysis, const OptimiseResult *result)
{
    static const char *const keys[] = {N_("BEFORE"), N_("VALUE"), N_("CI_LOW"), N_("CI_HIGH"), N_("IN_SEARCH")};
    Table *table = section_add_table(analysis->section, _("Outcomes"), "outcomes");
    table_add_heading(table, (Heading){_("NAME"), "NAME", .kind = COLUMN_TEXT});
    for (size_t i = 0; i < (result->was_measured_again ? COUNT_OF(keys) : 2); i++)
        table_add_heading(table, (Heading){_(keys[i]), .key = keys[i]});
    for (size_t i = 0; i < analysis->response.output_count; i++)
        if (is_worth_showing(analysis, i))
            add_outcome(analysis, result, table, i);
}

static void add_profile(const Analysis *analysis, const OptimiseResult *result, size_t parameter)
{
    const Profile *profile = &result->optimum.profiles[parameter];
    const Column *column = analysis_outcome(analysis, 0);
    const char *name = analysis_parameter_name(analysis, parameter);
    Chart *chart = section_add_chart(analysis->section, CHART_LINES,
                                     arena_printf(analysis->arena, _("%s against %s"), column->caption, name), name);
    chart->x_units = section_units_of(analysis->section, name);
    chart->automatic = true;
    chart->note = analysis->space.count > 1 ? _("The other free values are those of the best point.") : NULL;
    ChartLine *curve = chart_add_line(chart, (ChartLine){column->caption, .units = column->units});
    ChartLine *refused = NULL;
    for (const ProfilePoint *point = profile->points; point < profile->points + profile->count; point++) {
        const double outcome = result->request->maximises ? -point->rank.cost : point->rank.cost;
        chart_add_point(chart, curve, point->value, outcome);
        if (point->rank.violation == 0 || !isfinite(outcome))
            continue;
        refused = refused ? refused
                          : chart_add_line(
                                chart, (ChartLine){_("a condition fails"), .units = column->units, .is_scatter = true});
        chart_add_point(chart, refused, point->value, outcome);
    }
    ChartLine *best = chart_add_line(
        chart, (ChartLine){optimise_result_is_feasible(result) ? _("the best point") : _("the nearest point"),
                           .units = column->units, .is_scatter = true});
    chart_add_point(chart, best, result->optimum.best.values[parameter], result->optimum.best.outputs[0]);
}

static void add_findings(Analysis *analysis, const OptimiseResult *result)
{
    const Response *response = &analysis->response;
    const unsigned long long runs = response->runs;
    if (result->optimum.tried_all)
        section_add_finding(analysis->section, _("Every choice of the values was tried. Runs: %llu."), runs);
    else
        section_add_finding(analysis->section, _("Runs: %llu, of a budget of %llu."), runs,
                            (unsigned long long)response->limit);
    if (!result->optimum.tried_all && space_discrete_count(analysis->space) == analysis->space.count)
        section_add_finding(analysis->section,
                            _("Not every choice of the values was tried, so a better one may exist."));
    if (result->optimum.met_several)
        section_add_finding(analysis->section,
                            _("There are several local optima, and this is the best that was found."));
    if (result->was_measured_again)
        section_add_finding(analysis->section,
                            _("The outcomes were measured again on fresh replications, since a search favours luck."));
    if (result->gain_margin > 0)
        section_add_finding(analysis->section, _("Against the model's own values, the objective differs by %s ± %s."),
                            number_short(result->outputs[0] - result->before[0]).text,
                            number_short(result->gain_margin).text);
}

void optimise_report(Analysis *analysis, const OptimiseResult *result)
{
    Section *section = analysis->section;
    write_values(analysis, result);
    add_outcomes(analysis, result);
    for (size_t i = 0; i < analysis->space.count; i++)
        add_profile(analysis, result, i);
    add_findings(analysis, result);
    section_add_fact(
        section, (Fact){"feasible", _("Conditions met"), optimise_result_is_feasible(result) ? "true" : "false", true});
    section_add_count(section, "budget", _("Budget"), analysis->response.limit);
}
