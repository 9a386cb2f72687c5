#include "src/command/analysis_options.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/command/option_values.h"
#include "src/session/results.h"

#include <string.h>

static const AnalysisNames names = {"--free",   "--draw",   "--runs", "--budget", "--starts",
                                    "--weight", "--errors", "--run",  "--until",  "--set"};

/* Past this size, the width of a range or its square would overflow. */
static const double LARGEST_BOUND = 1e150;

static bool check_range(Diagnostics *diagnostics, const char *text, const FreeParameter *free, bool has_step)
{
    if (free->low >= free->high) {
        diagnose_error(diagnostics, NO_SPAN, _("the range of --free %s is empty"), text);
        diagnose_hint(diagnostics, free->low > free->high ? _("write the lower bound first")
                                                          : _("to fix a value, give it with --set"));
    } else if (fmax(-free->low, free->high) > LARGEST_BOUND) {
        diagnose_error(diagnostics, NO_SPAN, _("a bound of --free %s is larger than %g in size"), text, LARGEST_BOUND);
    } else if (has_step && (free->step <= 0 || factor_range(free->name, free->low, free->high, free->step).count < 2)) {
        diagnose_error(diagnostics, NO_SPAN,
                       _("the step of --free %s must divide its range into from 2 to 2^53 values"), text);
        diagnose_hint(diagnostics, _("the order is first:last:step, as in K=0:10:2"));
    } else {
        return true;
    }
    return false;
}

static bool read_free(const CommandCall *call, const char *text, Arena *arena, FreeParameter *free)
{
    Diagnostics *diagnostics = call->job->diagnostics;
    const char *values = option_value_in(text);
    DoubleList numbers = {0};
    if (!option_read_numbers(arena, values, ':', &numbers) || numbers.count < 2 || numbers.count > 3) {
        diagnose_error(diagnostics, NO_SPAN, _("--%s takes %s, not \"%s\""), "free", _("NAME=LOW:HIGH"), text);
        if (strchr(values, ','))
            diagnose_hint(diagnostics, _("write a point in a fraction, and give each name a --free of its own"));
        return false;
    }
    if (numbers.count == 3 && call->options->command == COMMAND_FIT) {
        diagnose_error(diagnostics, NO_SPAN, _("a fit needs values that move smoothly, so --free %s can have no step"),
                       text);
        diagnose_hint(diagnostics, _("fit once for each value, given with --set, and compare the sums of squares"));
        return false;
    }
    *free = (FreeParameter){option_name_in(arena, text), numbers.items[0], numbers.items[1],
                            numbers.count == 3 ? numbers.items[2] : 0};
    return check_range(diagnostics, text, free, numbers.count == 3);
}

static bool check_limits(const Options *options, Diagnostics *diagnostics)
{
    const bool counts_samples = options->command == COMMAND_SENSITIVITY && options->free.count;
    if (options->free.count > MAX_FREE_PARAMETERS)
        diagnose_error(diagnostics, NO_SPAN, _("%s may be given at most %d times"), "--free", MAX_FREE_PARAMETERS);
    else if (options->runs > MAX_REPLICATIONS && !counts_samples)
        diagnose_error(diagnostics, NO_SPAN, _("a point may have at most %d replications"), MAX_REPLICATIONS);
    else
        return true;
    return false;
}

bool analysis_options_read(const CommandCall *call, Job *job, AnalysisRequest *request)
{
    const Options *options = call->options;
    *request = (AnalysisRequest){.draws = options->draw,
                                 .replications = options->runs,
                                 .budget = options->budget,
                                 .save = options->save,
                                 .threads = options->threads,
                                 .block = options->block,
                                 .names = &names,
                                 .repeating_command = command_line_repeating,
                                 .data = call};
    if (!results_check_paths(job) || !check_limits(options, job->diagnostics))
        return false;
    for (size_t i = 0; i < options->free.count; i++) {
        FreeParameter free;
        if (!read_free(call, options->free.items[i], job->arena, &free))
            return false;
        VEC_PUSH(job->arena, request->free, free);
    }
    return option_names_are_distinct(options, job->arena, job->diagnostics);
}

bool analysis_options_require(const CommandCall *call, size_t count, const char *option, const char *example)
{
    if (count)
        return true;
    Diagnostics *diagnostics = call->job->diagnostics;
    diagnose_error(diagnostics, NO_SPAN, _("the command %s needs %s"), command_rows[call->options->command].name,
                   option);
    diagnose_hint(diagnostics, _("for example: %s"), example);
    return false;
}
