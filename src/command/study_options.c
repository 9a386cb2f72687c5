/* Reads the values of --vary, --versus, --precision and --quantiles, and refuses options that contradict each other.
 * The expression of a --draw is left to the compiler. */
#include "src/command/study_options.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/command/option_values.h"
#include "src/compile/quantity.h"
#include "src/session/study/baseline.h"

#include <string.h>

/* With --precision and no --runs, a point gets at most so many replications. */
enum { DEFAULT_MOST_RUNS = 100000 };

typedef struct {
    const Options *options;
    Arena *arena;
    Diagnostics *diagnostics;
} StudyOptionReader;

static bool read_range(const StudyOptionReader *reader, const char *text, const double *numbers, Factor *factor)
{
    const double low = numbers[0], high = numbers[1], step = numbers[2];
    if (step == 0 || (low != high && (high < low) != (step < 0))) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("--vary %s never gets from %s to %s in steps of %s"), text,
                       number_exact(low).text, number_exact(high).text, number_exact(step).text);
        diagnose_hint(reader->diagnostics, _("the order is first:last:step, as in K=0:10:2"));
        return false;
    }
    *factor = factor_range(factor->name, low, high, step);
    if (!factor->count)
        diagnose_error(reader->diagnostics, NO_SPAN, _("--vary %s has over 2^53 values"), text);
    return factor->count > 0;
}

static bool read_factor(const StudyOptionReader *reader, const char *text, Factor *factor)
{
    const char *values = option_value_in(text);
    const bool is_range = strchr(values, ':') != NULL;
    DoubleList numbers = {0};
    if (!option_read_numbers(reader->arena, values, is_range ? ':' : '/', &numbers) ||
        (is_range && numbers.count != 3)) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("--vary takes NAME=first:last:step or NAME=1/2/5, not \"%s\""),
                       text);
        if (strchr(values, ','))
            diagnose_hint(reader->diagnostics, _("write a point in a fraction, and / between values, as in K=0.5/1/2"));
        else if (strchr(values, '('))
            diagnose_hint(reader->diagnostics, _("for a random value, use --draw"));
        return false;
    }
    *factor = (Factor){option_name_in(reader->arena, text), numbers.count, .list = numbers.items};
    return !is_range || read_range(reader, text, numbers.items, factor);
}

static void warn_of_shares(Diagnostics *diagnostics, double highest)
{
    diagnose_warning(diagnostics, NO_SPAN, _("--quantiles takes percents, so %s is the %s%% quantile"),
                     number_short(highest).text, number_short(highest).text);
    diagnose_hint(diagnostics, _("for the %s%% quantile, write %s"), number_short(100 * highest).text,
                  number_short(100 * highest).text);
}

static bool read_percents(const StudyOptionReader *reader, StudyRequest *request)
{
    const char *text = reader->options->quantiles;
    DoubleList numbers = {0};
    bool valid = option_read_numbers(reader->arena, text, ',', &numbers);
    double highest = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        valid &= numbers.items[i] >= 0 && numbers.items[i] <= 100;
        highest = fmax(highest, numbers.items[i]);
        VEC_PUSH(reader->arena, request->percents, numbers.items[i]);
    }
    if (!valid)
        diagnose_error(reader->diagnostics, NO_SPAN,
                       _("--quantiles takes percents from 0 to 100, as in 5,50,95, not \"%s\""), text);
    else if (reader->options->each)
        diagnose_error(reader->diagnostics, NO_SPAN, _("--each gives no statistics, so it cannot have --quantiles"));
    else if (highest > 0 && highest < 1)
        warn_of_shares(reader->diagnostics, highest);
    return valid && !reader->options->each;
}

/* Returns the number of factors if none has the name. */
static size_t find_factor(Arena *arena, const Factors *factors, const char *name)
{
    const char *key = option_name_key(arena, name);
    size_t number = 0;
    while (number < factors->count && strcmp(option_name_key(arena, factors->items[number].name), key) != 0)
        number++;
    return number;
}

static bool read_baseline_level(const StudyOptionReader *reader, const char *text, Map *claims, StudyRequest *request)
{
    const char *name = option_name_in(reader->arena, text);
    DoubleList numbers = {0};
    if (!option_read_numbers(reader->arena, option_value_in(text), '/', &numbers) || numbers.count != 1) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("--versus takes a name and one number, as in K=2, not \"%s\""),
                       text);
        return false;
    }
    const size_t factor = find_factor(reader->arena, &request->factors, name);
    if (factor == request->factors.count) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("--versus %s names nothing that is varied"), text);
        diagnose_hint(reader->diagnostics, _("give the values to compare with it in --vary"));
        return false;
    }
    if (!option_claim(claims, name, "--versus", reader->arena, reader->diagnostics))
        return false;
    const bool chosen = baseline_choose(request, factor, numbers.items[0], reader->arena);
    if (!chosen)
        diagnose_error(reader->diagnostics, NO_SPAN,
                       _("--versus %s must be one of the varied values, since there are over %d of them"), text,
                       MAX_STORED_LEVELS);
    return chosen;
}

static bool read_baseline(const StudyOptionReader *reader, StudyRequest *request)
{
    const Words *texts = &reader->options->versus;
    Map claims = {0};
    bool has_others = false;
    for (size_t i = 0; i < texts->count; i++) {
        if (!read_baseline_level(reader, texts->items[i], &claims, request))
            return false;
        has_others |= request->factors.items[request->baseline.items[i].factor].count > 1;
    }
    if (!has_others) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("--versus %s has only itself to be compared with"),
                       texts->items[0]);
        diagnose_hint(reader->diagnostics, _("give the values to compare with it in --vary"));
    }
    return has_others;
}

static bool lists_time(Arena *arena, const char *list)
{
    for (char *rest = arena_text(arena, list, strlen(list)); rest;)
        if (strcmp(option_name_key(arena, strsep(&rest, ",")), quantity_names[QUANTITY_TIME][0]) == 0)
            return true;
    return false;
}

static bool read_precision(const StudyOptionReader *reader, StudyRequest *request)
{
    if (!option_read_percent("--precision", reader->options->precision, &request->precision, reader->diagnostics))
        return false;
    const char *printed = reader->options->overrides.print.text;
    request->ignores_end_time = printed && !lists_time(reader->arena, printed);
    if (request->replications == 1) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("one run has no interval, so --precision cannot have --runs 1"));
        return false;
    }
    request->replications = request->replications ? request->replications : DEFAULT_MOST_RUNS;
    return true;
}

bool study_options_read(const Options *options, StudyRequest *request, Arena *arena, Diagnostics *diagnostics)
{
    const StudyOptionReader *reader = &(StudyOptionReader){options, arena, diagnostics};
    for (size_t i = 0; i < options->vary.count; i++) {
        Factor factor;
        if (!read_factor(reader, options->vary.items[i], &factor))
            return false;
        VEC_PUSH(reader->arena, request->factors, factor);
    }
    if ((options->versus.count && !read_baseline(reader, request)) ||
        (options->precision && !read_precision(reader, request)))
        return false;
    const Design size = {.factors = request->factors,
                         .replications = request->replications ? request->replications : 1};
    if (design_run_count(&size) == UINT64_MAX) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("the study would have over 2^53 runs"));
        return false;
    }
    return option_names_are_distinct(options, arena, diagnostics) &&
           (!options->quantiles || read_percents(reader, request));
}
