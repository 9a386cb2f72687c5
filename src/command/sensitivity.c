/* imitak sensitivity: which constants matter to an outcome. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "src/command/analysis_options.h"
#include "src/command/option_values.h"
#include "src/session/analysis/sensitivity.h"

static bool check_choices(const Options *options, Diagnostics *diagnostics)
{
    if (options->outcomes.count > 1) {
        diagnose_error(diagnostics, NO_SPAN, _("--of may be given only once"));
    } else if (options->free.count && options->by) {
        diagnose_error(diagnostics, NO_SPAN,
                       _("--by does not go with --free, which gives each constant a range of its own"));
    } else if (options->free.count && options->runs &&
               (options->runs < FEWEST_SOBOL_SAMPLES || options->runs > MAX_SOBOL_SAMPLES)) {
        diagnose_error(diagnostics, NO_SPAN,
                       _("with --free, --runs counts the base samples, and must be from %d to %d"),
                       FEWEST_SOBOL_SAMPLES, MAX_SOBOL_SAMPLES);
    } else {
        return true;
    }
    return false;
}

Status command_sensitivity(const Options *options, Job *job)
{
    const CommandCall call = {options, job};
    SensitivityRequest request = {.samples = options->runs};
    double percent = 10;
    if (!analysis_options_require(&call, options->outcomes.count, "--of", "--of PROFIT") ||
        !check_choices(options, job->diagnostics) || !analysis_options_read(&call, job, &request.common) ||
        (options->by && !option_read_percent("--by", options->by, &percent, job->diagnostics)))
        return STATUS_WRONG_CALL;
    request.share = percent / 100;
    request.outcome = (Override){options->outcomes.items[0], "--of"};
    return (options->free.count ? variance_shares_job : one_at_a_time_job)(job, &request) ? STATUS_DONE : STATUS_FAULT;
}
