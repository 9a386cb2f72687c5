/* The reasons not to trust a fit: of its search, of what the data can tell, and of what its intervals assume. */
#include "src/session/analysis/fit_result.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name_list.h"
#include "src/session/analysis/failed_runs.h"

static const double STRONG_CORRELATION = 0.95, PERFECT_CORRELATION = 0.99999;

/* The residuals of a fit that is better than this are those of rounding and of the step, and not noise. */
static const double EXACT_FIT = 0.9999;

static void caution_of_search(Analysis *analysis, const FitResult *fit)
{
    const AnalysisNames *names = analysis->request->names;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    if (analysis->response.stopped)
        return;
    if (analysis->response.exhausted) {
        analysis_caution_of_budget(analysis);
    } else if (!fit->best->converged) {
        ANALYSIS_WARN(analysis, _("the solver did not converge, so a better fit may lie near this one"));
        diagnose_hint(diagnostics, _("start again from these values, or free fewer of them"));
    } else if (fit->minima.agreeing < 2 && fit->minima.starts > 1 && !fit->minima.leaves_only_noise) {
        ANALYSIS_WARN(analysis, _("this fit was found only once, so a better one may have been missed"));
        diagnose_hint(diagnostics, _("narrow the ranges, or raise %s"), names->starts);
    }
}

static void caution_of_count(Analysis *analysis, const Inference *inference)
{
    const size_t free = analysis->space.count;
    if (inference->observations <= free)
        ANALYSIS_WARN(analysis,
                      _("too few observations (%zu) for the free values (%zu): the model can pass through them all, "
                        "and the errors cannot be estimated"),
                      inference->observations, free);
    else if (inference->observations < 2 * free || inference->observations < free + 3)
        ANALYSIS_WARN(analysis, _("too few observations (%zu) for the free values (%zu): the intervals are rough"),
                      inference->observations, free);
}

/* Its interval is wider than its range, or takes in 0 where the range has only one sign. */
static bool is_vague(const Analysis *analysis, const FitResult *fit, size_t parameter)
{
    const Interval *interval = &analysis->space.items[parameter];
    const double margin = fit->inference.margins[parameter];
    return 2 * margin > interval_width(interval) ||
           ((interval->low > 0 || interval->high < 0) && margin > fabs(fit->best->values[parameter]));
}

/* Lists the parameters whose estimates are more correlated than this with that of the given one. */
static NameList correlated_with(const Analysis *analysis, const FitResult *fit, size_t parameter, double least)
{
    const size_t count = analysis->space.count;
    NameList names = {0};
    for (size_t other = 0; other < count; other++)
        if (other != parameter && fabs(fit->inference.correlations[parameter * count + other]) > least)
            name_list_add(&names, analysis_parameter_name(analysis, other));
    return names;
}

static void caution_of_vagueness(Analysis *analysis, const FitResult *fit, size_t parameter)
{
    const char *name = analysis_parameter_name(analysis, parameter);
    const NameList partners = correlated_with(analysis, fit, parameter, STRONG_CORRELATION);
    if (partners.count)
        ANALYSIS_WARN(analysis, _("the data say little about %s, since they can hardly tell it from %s"), name,
                      name_list_text(&partners, analysis->arena));
    else
        ANALYSIS_WARN(analysis, _("the data say little about %s"), name);
}

/* Returns whether the data determine every parameter. */
static bool caution_of_parameters(Analysis *analysis, const FitResult *fit)
{
    NameList confounded = {0};
    bool all_determined = true;
    for (size_t i = 0; i < analysis->space.count; i++) {
        const char *name = analysis_parameter_name(analysis, i);
        const Identifiability kind = fit->inference.identifiability[i];
        if (kind == PARAMETER_INERT)
            ANALYSIS_WARN(analysis, _("no observation depends on %s near this fit, so its value means nothing"), name);
        else if (kind == PARAMETER_CONFOUNDED || correlated_with(analysis, fit, i, PERFECT_CORRELATION).count)
            name_list_add(&confounded, name);
        else if (is_vague(analysis, fit, i))
            caution_of_vagueness(analysis, fit, i);
        else if (fit->best->steps[i].coarse > 0)
            ANALYSIS_WARN(analysis, _("%s acts in steps, so nearby values fit as well, and its interval is rough"),
                          name);
        all_determined &= kind != PARAMETER_INERT && !is_vague(analysis, fit, i);
    }
    if (confounded.count) {
        ANALYSIS_WARN(analysis,
                      _("the data cannot tell these apart, since a change of one is undone by the others: %s"),
                      name_list_text(&confounded, analysis->arena));
        diagnose_hint(analysis->job->diagnostics, _("fix one of them, or match another series"));
    }
    return all_determined && !confounded.count;
}

static void caution_of_bounds(Analysis *analysis, const FitResult *fit)
{
    for (size_t i = 0; i < analysis->space.count; i++) {
        const Interval *interval = &analysis->space.items[i];
        const double distance = fmin(fit->best->values[i] - interval->low, interval->high - fit->best->values[i]);
        const bool is_on_bound =
            interval_has_end_at(interval, fit->best->values[i]) && !(distance > fit->inference.margins[i]);
        if ((!is_on_bound && distance > 0.501 * fit->best->steps[i].stair) ||
            fit->inference.identifiability[i] == PARAMETER_INERT)
            continue;
        ANALYSIS_WARN(
            analysis, _("the estimate of %s is on its bound, %s, so the intervals do not hold"),
            analysis_parameter_name(analysis, i),
            number_short(fit->best->values[i] - interval->low == distance ? interval->low : interval->high).text);
        diagnose_hint(analysis->job->diagnostics, _("widen its range, or fix it at that value"));
    }
}

static bool is_outside_intervals(const Analysis *analysis, const FitResult *fit, const Estimate *other)
{
    for (size_t i = 0; i < analysis->space.count; i++)
        if (fabs(other->values[i] - fit->best->values[i]) >
            2 * fit->inference.margins[i] + 4 * fit->best->steps[i].coarse)
            return true;
    return false;
}

/* The other minimum is a rival if it is within the confidence region, or if both fit exactly. */
static void caution_of_rival(Analysis *analysis, const FitResult *fit)
{
    for (const Estimate *other = fit->best + 1; other < fit->best + fit->minima.count; other++)
        if (is_outside_intervals(analysis, fit, other) &&
            (inference_admits(&fit->inference, fit->best, other->squares) ||
             other->squares <= fit->minima.negligible)) {
            ANALYSIS_WARN(analysis, _("quite other values fit about as well: %s"),
                          analysis_point_name(analysis, other->values));
            diagnose_hint(analysis->job->diagnostics, _("narrow the ranges to the one that makes sense"));
            return;
        }
}

/* With no correlation the measure has a deviation of about one over the root of the count. */
static void caution_of_residuals(Analysis *analysis, const FitResult *fit, size_t match)
{
    const Goodness *of = &fit->goodness[match];
    const char *title = analysis_outcome(analysis, match)->title;
    const double count = (double)fit->data.series[match].count;
    if (fit->request->matches.items[match].weight == 0)
        return;
    if (isfinite(of->r_squared) && of->r_squared < -0.01) {
        ANALYSIS_WARN(analysis, _("the model fits %s worse than a flat line would"), title);
        diagnose_hint(analysis->job->diagnostics, _("this may be a false minimum; check the ranges, or raise %s"),
                      analysis->request->names->starts);
    } else if (of->r_squared < EXACT_FIT && of->autocorrelation > fmax(0.5, 3 / sqrt(count))) {
        ANALYSIS_WARN(analysis,
                      _("the residuals of %s follow one another (correlation %.2f), so the intervals are too narrow"),
                      title, of->autocorrelation);
        diagnose_hint(analysis->job->diagnostics, _("the model may miss something, or the data may be running totals"));
    } else if (of->r_squared < EXACT_FIT && of->recurrence > fmax(0.5, 4 / sqrt(count))) {
        ANALYSIS_WARN(analysis, _("the residuals of %s have a cycle that the model misses (correlation %.2f)"), title,
                      of->recurrence);
        diagnose_hint(analysis->job->diagnostics, _("this may be a false minimum; check the ranges, or raise %s"),
                      analysis->request->names->starts);
    }
}

static void caution_of_weights(Analysis *analysis, const FitResult *fit)
{
    enum { FEWEST_POINTS = 5, LARGEST_RATIO = 3 };
    const size_t count = fit->request->matches.count;
    size_t least = count, most = count;
    for (size_t i = 0; i < count; i++) {
        const double spread = fit->goodness[i].spread;
        if (!(spread > 0) || fit->data.series[i].count < FEWEST_POINTS)
            continue;
        least = least == count || spread < fit->goodness[least].spread ? i : least;
        most = most == count || spread > fit->goodness[most].spread ? i : most;
    }
    const double ratio = least < count ? fit->goodness[most].spread / fit->goodness[least].spread : 1;
    if (ratio <= LARGEST_RATIO || fit->goodness[most].r_squared >= EXACT_FIT)
        return;
    const char *larger = analysis_outcome(analysis, most)->title, *smaller = analysis_outcome(analysis, least)->title;
    ANALYSIS_WARN(analysis, _("the errors of %s are %.3g times those of %s, though the fit takes them to be alike"),
                  larger, ratio, smaller);
    diagnose_hint(analysis->job->diagnostics, _("try %s %s=%.3g"), analysis->request->names->weight,
                  fit->request->matches.items[least].expression.text,
                  fit->request->matches.items[least].weight * ratio * ratio);
}

void fit_cautions(Analysis *analysis, const FitResult *fit)
{
    caution_of_search(analysis, fit);
    caution_of_count(analysis, &fit->inference);
    if (fit->inference.has_jacobian && fit->inference.freedom && caution_of_parameters(analysis, fit))
        caution_of_rival(analysis, fit);
    caution_of_bounds(analysis, fit);
    for (size_t i = 0; i < fit->request->matches.count; i++)
        caution_of_residuals(analysis, fit, i);
    caution_of_weights(analysis, fit);
    analysis_caution_of_chance(analysis);
    failed_runs_report(analysis, _("the search counted them as bad points"));
}
