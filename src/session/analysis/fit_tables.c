/* The estimates with their intervals, the goodness of each series, and the correlations. */
#include "src/session/analysis/fit_result.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

#include <string.h>

static void write_estimates(Analysis *analysis, const FitResult *fit)
{
    static const char *const keys[] = {N_("VALUE"), N_("SE"), N_("CI_LOW"), N_("CI_HIGH")};
    Words names = {0};
    double *numbers = NEW_ARRAY(analysis->arena, double, analysis->space.count *COUNT_OF(keys));
    for (size_t i = 0; i < analysis->space.count; i++) {
        const double value = fit->best->values[i], margin = fit->inference.margins[i];
        const double row[] = {value, fit->inference.errors[i], value - margin, value + margin};
        memcpy(numbers + i * COUNT_OF(keys), row, sizeof row);
        const char *name = analysis_parameter_name(analysis, i);
        VEC_PUSH(analysis->arena, names, name);
    }
    analysis_write_rows(analysis, keys, COUNT_OF(keys), names, numbers, NULL);
}

static void add_series(Analysis *analysis, const FitResult *fit)
{
    static const char *const keys[] = {N_("RMSE"), N_("R2"), N_("THEIL_BIAS"), N_("THEIL_VARIANCE"),
                                       N_("THEIL_COVARIANCE")};
    Table *table = section_add_table(analysis->section, _("Goodness of fit"), "series");
    table_add_heading(table, (Heading){_("NAME"), "NAME", .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){_("POINTS"), "POINTS", .kind = COLUMN_EXACT});
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        table_add_heading(table, (Heading){_(keys[i]), .key = keys[i]});
    for (size_t match = 0; match < fit->request->matches.count; match++) {
        const Goodness *of = &fit->goodness[match];
        const double numbers[] = {
            (double)fit->data.series[match].count, of->rmse, of->r_squared, of->bias, of->variance, of->covariance};
        table_add_cell(table, TEXT_CELL(analysis_outcome(analysis, match)->title));
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            table_add_cell(table, NUMBER_CELL(numbers[i]));
    }
}

static void add_correlations(Analysis *analysis, const FitResult *fit)
{
    const size_t count = analysis->space.count;
    Table *table = section_add_table(analysis->section, _("Correlations of the estimates"), "correlations");
    table_add_heading(table, (Heading){_("NAME"), "NAME", .kind = COLUMN_TEXT});
    for (size_t i = 0; i < count; i++) {
        const char *name = analysis_parameter_name(analysis, i);
        table_add_heading(table, (Heading){name, .key = strcmp(name, "NAME") == 0 ? "NAME_" : name});
    }
    for (size_t row = 0; row < count; row++) {
        table_add_cell(table, TEXT_CELL(analysis_parameter_name(analysis, row)));
        for (size_t i = 0; i < count; i++)
            table_add_cell(table, NUMBER_CELL(fit->inference.correlations[row * count + i]));
    }
}

void fit_tables(Analysis *analysis, const FitResult *fit)
{
    static const char *const kinds[] = {
        [ERRORS_ABSOLUTE] = "absolute", [ERRORS_RELATIVE] = "relative", [ERRORS_POISSON] = "poisson"};
    Section *section = analysis->section;
    write_estimates(analysis, fit);
    add_series(analysis, fit);
    if (analysis->space.count > 1 && fit->inference.has_jacobian)
        add_correlations(analysis, fit);
    section_add_fact(section, (Fact){"errors", _("Errors"), kinds[fit->request->errors], false});
    section_add_fact(section, (Fact){"squares", _("Sum of squares"), number_exact(fit->best->squares).text, true});
    section_add_count(section, "observations", _("Observations"), fit->inference.observations);
    if (fit->inference.has_jacobian)
        section_add_count(section, "freedom", _("Degrees of freedom"), fit->inference.freedom);
    section_add_count(section, "starts", _("Starts"), fit->minima.starts);
    section_add_finding(analysis->section,
                        _("The sum of squares is %s. Starts that came near it: %zu of %zu. Runs: %llu."),
                        number_short(fit->best->squares).text, fit->minima.agreeing, fit->minima.starts,
                        (unsigned long long)analysis->response.runs);
}
