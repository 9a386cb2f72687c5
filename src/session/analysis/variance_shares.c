/* Divides the variance of an outcome among the free parameters, by Sobol's indices. */
#include "src/session/analysis/sensitivity.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/name_list.h"
#include "src/session/analysis/answer.h"
#include "src/session/analysis/failed_runs.h"
#include "src/study/search/sobol.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

enum { DEFAULT_SAMPLES = 8192, DEFAULT_SCHEME_SAMPLES = 512 };

static const double LARGEST_ERROR = 0.05;

static bool prepare(Analysis *analysis, void *data)
{
    return analysis_add_outcome(analysis, ((const SensitivityRequest *)data)->outcome);
}

static size_t input_count(const Analysis *analysis)
{
    return analysis->space.count + analysis->is_random;
}

/* The brackets keep the name of the random numbers apart from any variable's.
 */
static const char *input_name(const Analysis *analysis, size_t input)
{
    return input < analysis->space.count ? analysis_parameter_name(analysis, input) : "(chance)";
}

static void write_table(Analysis *analysis, const SobolResult *result)
{
    static const char *const keys[] = {N_("FIRST"), N_("TOTAL"), N_("FIRST_ERROR"), N_("TOTAL_ERROR")};
    Words names = {0};
    double *numbers = NEW_ARRAY(analysis->arena, double, input_count(analysis) * COUNT_OF(keys));
    for (size_t i = 0; i < input_count(analysis); i++) {
        const SobolIndex *index = &result->indices[i];
        const double row[] = {index->first, index->total, index->first_error, index->total_error};
        memcpy(numbers + i * COUNT_OF(keys), row, sizeof row);
        const char *name = input_name(analysis, i);
        VEC_PUSH(analysis->arena, names, name);
    }
    analysis_write_rows(analysis, keys, COUNT_OF(keys), names, numbers, analysis->is_random ? _("(chance)") : NULL);
}

static void add_chart(const Analysis *analysis, const SobolResult *result)
{
    Arena *arena = analysis->section->arena;
    const size_t count = input_count(analysis), shown = count < MOST_RANKED_ROWS ? count : MOST_RANKED_ROWS;
    Chart *chart = section_add_chart(
        analysis->section, CHART_TORNADO,
        arena_printf(arena, _("What the variance of %s is due to"), analysis_outcome(analysis, 0)->caption),
        _("share of the variance"));
    chart->tornado = (Tornado){.titles = {_("alone"), _("with the others")}};
    double *totals = NEW_ARRAY(arena, double, count);
    size_t *order = NEW_ARRAY(arena, size_t, shown);
    for (size_t i = 0; i < count; i++)
        totals[i] = result->indices[i].total;
    gsl_sort_largest_index(order, shown, totals, 1, count);
    for (size_t i = 0; i < shown; i++) {
        const SobolIndex *index = &result->indices[order[i]];
        const char *name = order[i] < analysis->space.count ? input_name(analysis, order[i]) : _("(chance)");
        VEC_PUSH(arena, chart->tornado.rows,
                 (TornadoRow){name, {index->first, index->total}, {index->first_error, index->total_error}});
    }
}

static void add_number(Section *section, const char *key, const char *label, double number)
{
    if (isfinite(number))
        section_add_fact(section, (Fact){key, label, number_exact(number).text, true});
}

static void add_findings(Analysis *analysis, const SobolResult *result, bool varies)
{
    Section *section = analysis->section;
    section_add_finding(analysis->section,
                        _("Over these ranges %s has the mean %s and the standard deviation %s. Base samples: %llu."),
                        analysis_outcome(analysis, 0)->caption, number_short(result->mean).text,
                        number_short(result->deviation).text, (unsigned long long)result->samples);
    add_number(section, "mean", _("Mean"), result->mean);
    add_number(section, "variance", _("Variance"), result->deviation * result->deviation);
    section_add_count(section, "samples", _("Base samples"), result->samples);
    if (!analysis->is_random || !varies)
        return;
    const SobolIndex *chance = &result->indices[analysis->space.count];
    section_add_finding(analysis->section,
                        _("The model's random numbers have the total index %.3f: that share would remain if every "
                          "free value were fixed."),
                        chance->total);
}

static void caution_of_errors(Analysis *analysis, const SobolResult *result)
{
    NameList rough = {0};
    for (size_t i = 0; i < analysis->space.count; i++) {
        const char *name = analysis_parameter_name(analysis, i);
        if (!(result->indices[i].first_error <= LARGEST_ERROR && result->indices[i].total_error <= LARGEST_ERROR))
            name_list_add(&rough, name);
    }
    if (!rough.count)
        return;
    ANALYSIS_WARN(analysis, _("the indices of these are uncertain by more than %g: %s"), LARGEST_ERROR,
                  name_list_text(&rough, analysis->arena));
    diagnose_hint(analysis->job->diagnostics,
                  _("raise %s, or take the logarithm of an outcome that spans many powers of ten"),
                  analysis->request->names->runs);
}

static void work(Analysis *analysis, void *data)
{
    const SensitivityRequest *request = data;
    Response *response = &analysis->response;
    const uint64_t samples = request->samples               ? request->samples
                             : analysis->job->model->scheme ? DEFAULT_SCHEME_SAMPLES
                                                            : DEFAULT_SAMPLES;
    analysis->expected_runs = (double)samples * (double)sobol_runs_a_sample(analysis->space, analysis->is_random);
    const SobolResult result = sobol_estimate(analysis->space, analysis->is_random, samples, analysis->base->seed,
                                              response_oracle(response), analysis->arena);
    if (result.samples) {
        const bool varies = !(result.deviation <= 1e-14 * fabs(result.mean));
        for (size_t i = 0; !varies && i < input_count(analysis); i++)
            result.indices[i] = (SobolIndex){NAN, NAN, NAN, NAN};
        write_table(analysis, &result);
        add_findings(analysis, &result, varies);
        if (varies) {
            add_chart(analysis, &result);
            caution_of_errors(analysis, &result);
        } else {
            ANALYSIS_WARN(analysis, _("%s does not vary over these ranges, so it has no indices"),
                          analysis_outcome(analysis, 0)->caption);
        }
    }
    failed_runs_report(analysis, result.samples ? _("their samples are left out, which biases the indices") : NULL);
}

bool variance_shares_job(Job *job, const SensitivityRequest *request)
{
    SensitivityRequest own = *request;
    own.common.replications = 1;
    return analysis_perform(job, &own.common, (AnalysisMethod){prepare, NULL, work, &own});
}
