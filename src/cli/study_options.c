/* Reads the values of --vary, --versus, --precision and --quantiles, and refuses options that contradict each other.
 * The expression of a
 * --draw is left to the compiler. */
#include "src/cli/study_options.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"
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

typedef VEC(double) DoubleList;

static bool read_numbers(Arena *arena, const char *text, char separator, DoubleList *numbers)
{
    for (char *end;; text = end + 1) {
        const double number = number_read(text, &end);
        if (end == text || !isfinite(number) || strpbrk(text, "xX"))
            return false;
        VEC_PUSH(arena, *numbers, number);
        end += strspn(end, " ");
        if (*end != separator)
            return !*end;
    }
}

static const char *name_in(Arena *arena, const char *assignment)
{
    const char *start = assignment + strspn(assignment, " "), *end = start + name_span_before(start, "=");
    while (end > start && end[-1] == ' ')
        end--;
    return arena_text(arena, start, (size_t)(end - start));
}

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
    const char *values = text + name_span_before(text, "=") + 1;
    const bool is_range = strchr(values, ':') != NULL;
    DoubleList numbers = {0};
    if (!read_numbers(reader->arena, values, is_range ? ':' : '/', &numbers) || (is_range && numbers.count != 3)) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("--vary takes NAME=first:last:step or NAME=1/2/5, not \"%s\""),
                       text);
        if (strchr(values, ','))
            diagnose_hint(reader->diagnostics, _("write a point in a fraction, and / between values, as in K=0.5/1/2"));
        else if (strchr(values, '('))
            diagnose_hint(reader->diagnostics, _("for a random value, use --draw"));
        return false;
    }
    *factor = (Factor){name_in(reader->arena, text), numbers.count, .list = numbers.items};
    return !is_range || read_range(reader, text, numbers.items, factor);
}

static bool read_percents(const StudyOptionReader *reader, StudyRequest *request)
{
    const char *text = reader->options->quantiles;
    DoubleList numbers = {0};
    bool valid = read_numbers(reader->arena, text, ',', &numbers);
    for (size_t i = 0; i < numbers.count; i++) {
        valid &= numbers.items[i] >= 0 && numbers.items[i] <= 100;
        VEC_PUSH(reader->arena, request->percents, numbers.items[i]);
    }
    if (!valid)
        diagnose_error(reader->diagnostics, NO_SPAN,
                       _("--quantiles takes percents from 0 to 100, as in 5,50,95, not \"%s\""), text);
    else if (reader->options->each)
        diagnose_error(reader->diagnostics, NO_SPAN, _("--each gives no statistics, so it cannot have --quantiles"));
    return valid && !reader->options->each;
}

/* All the spellings of a name have one key. */
static const char *key_of(Arena *arena, const char *name)
{
    const char *bare = name_unquoted(arena, name, strlen(name)), *key = name_key(arena, bare, strlen(bare));
    const Quantity quantity = quantity_find(key);
    return quantity == QUANTITY_COUNT ? key : quantity_names[quantity][0];
}

/* `claims` has the option that gives each name its value. */
static bool claim(const StudyOptionReader *reader, Map *claims, const char *name, const char *option)
{
    const char *key = key_of(reader->arena, name);
    const char *earlier = map_get(claims, key);
    if (earlier)
        diagnose_error(reader->diagnostics, NO_SPAN, _("%s is given its value twice: by %s, and by %s"), name, earlier,
                       option);
    map_put(claims, reader->arena, key, (void *)option);
    return !earlier;
}

static bool names_are_distinct(const StudyOptionReader *reader)
{
    const Options *options = reader->options;
    Map claims = {0};
    if (options->overrides.until.text)
        claim(reader, &claims, quantity_names[QUANTITY_LENGTH][0], "--until");
    if (options->overrides.every.text)
        claim(reader, &claims, quantity_names[QUANTITY_PRINT_PERIOD][0], "--every");
    if (options->run_options.has_seed)
        claim(reader, &claims, quantity_names[QUANTITY_SEED][0], "--seed");
    bool distinct = true;
    for (size_t i = 0; i < options->vary.count; i++)
        distinct &= claim(reader, &claims, name_in(reader->arena, options->vary.items[i]), "--vary");
    for (size_t i = 0; i < options->draw.count; i++)
        distinct &= claim(reader, &claims, name_in(reader->arena, options->draw.items[i]), "--draw");
    return distinct;
}

/* Returns the number of factors if none has the name. */
static size_t find_factor(Arena *arena, const Factors *factors, const char *name)
{
    const char *key = key_of(arena, name);
    size_t number = 0;
    while (number < factors->count && strcmp(key_of(arena, factors->items[number].name), key) != 0)
        number++;
    return number;
}

static bool read_baseline_level(const StudyOptionReader *reader, const char *text, Map *claims, StudyRequest *request)
{
    const char *rest = text + name_span_before(text, "="), *name = name_in(reader->arena, text);
    DoubleList numbers = {0};
    if (!*name || !*rest || !read_numbers(reader->arena, rest + 1, '/', &numbers) || numbers.count != 1) {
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
    if (!claim(reader, claims, name, "--versus"))
        return false;
    const bool chosen = baseline_choose(request, factor, numbers.items[0], reader->arena);
    if (!chosen)
        diagnose_error(reader->diagnostics, NO_SPAN,
                       _("--versus %s must be one of the varied values, since those are over %d"), text,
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

/* The sign is required, since 0.02 might be meant as a share or as a percent. */
static bool read_precision(const StudyOptionReader *reader, StudyRequest *request)
{
    const char *text = reader->options->precision;
    char *end;
    request->precision = number_read(text, &end);
    if (!(request->precision > 0 && request->precision <= 100) || strpbrk(text, "xX") ||
        strcmp(end + strspn(end, " "), "%") != 0) {
        diagnose_error(reader->diagnostics, NO_SPAN,
                       _("--precision takes a percent above 0 and up to 100, with its sign, as in 2%%, not \"%s\""),
                       text);
        return false;
    }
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
    return names_are_distinct(reader) && (!options->quantiles || read_percents(reader, request));
}
