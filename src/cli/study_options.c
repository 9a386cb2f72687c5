/* Reads the values of --vary and --quantiles, and refuses options that contradict each other. The expression of a
 * --draw is left to the compiler. */
#include "src/cli/study_options.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"
#include "src/compile/quantity.h"

#include <string.h>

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

/* `claims` has the option that gives each name its value. */
static bool claim(const StudyOptionReader *reader, Map *claims, const char *name, const char *option)
{
    const char *bare = name_unquoted(reader->arena, name, strlen(name)),
               *key = name_key(reader->arena, bare, strlen(bare));
    const Quantity quantity = quantity_find(key);
    key = quantity == QUANTITY_COUNT ? key : quantity_names[quantity][0];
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

bool study_options_read(const Options *options, StudyRequest *request, Arena *arena, Diagnostics *diagnostics)
{
    const StudyOptionReader *reader = &(StudyOptionReader){options, arena, diagnostics};
    for (size_t i = 0; i < options->vary.count; i++) {
        Factor factor;
        if (!read_factor(reader, options->vary.items[i], &factor))
            return false;
        VEC_PUSH(reader->arena, request->factors, factor);
    }
    const Design size = {.factors = request->factors, .replications = options->runs ? options->runs : 1};
    if (design_run_count(&size) == UINT64_MAX) {
        diagnose_error(reader->diagnostics, NO_SPAN, _("the study would have over 2^53 runs"));
        return false;
    }
    return names_are_distinct(reader) && (!options->quantiles || read_percents(reader, request));
}
