#include "src/command/option_values.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "src/compile/quantity.h"

#include <math.h>
#include <string.h>

bool option_read_numbers(Arena *arena, const char *text, char separator, DoubleList *numbers)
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

const char *option_name_in(Arena *arena, const char *assignment)
{
    const char *start = assignment + strspn(assignment, " "), *end = start + name_span_before(start, "=");
    while (end > start && end[-1] == ' ')
        end--;
    return arena_text(arena, start, (size_t)(end - start));
}

const char *option_value_in(const char *assignment)
{
    return assignment + name_span_before(assignment, "=") + 1;
}

/* The sign is required, since 0.02 might be meant as a share or as a percent. */
bool option_read_percent(const char *option, const char *text, double *percent, Diagnostics *diagnostics)
{
    char *end;
    *percent = number_read(text, &end);
    if (*percent > 0 && *percent <= 100 && !strpbrk(text, "xX") && strcmp(end + strspn(end, " "), "%") == 0)
        return true;
    diagnose_error(diagnostics, NO_SPAN,
                   _("%s takes a percent above 0 and up to 100, with its sign, as in 2%%, not \"%s\""), option, text);
    return false;
}

const char *option_name_key(Arena *arena, const char *name)
{
    const char *key = name_key_of_spelling(arena, name, strlen(name));
    const Quantity quantity = quantity_find(key);
    return quantity == QUANTITY_COUNT ? key : quantity_names[quantity][0];
}

bool option_claim(Map *claims, const char *name, const char *option, Arena *arena, Diagnostics *diagnostics)
{
    const char *key = option_name_key(arena, name), *earlier = map_get(claims, key);
    if (earlier)
        diagnose_error(diagnostics, NO_SPAN, _("%s is given its value twice: by %s, and by %s"), name, earlier, option);
    map_put(claims, arena, key, (void *)option);
    return !earlier;
}

Map option_claims_of_quantities(const Options *options, Arena *arena, Diagnostics *diagnostics)
{
    Map claims = {0};
    if (options->overrides.until.text)
        option_claim(&claims, quantity_names[QUANTITY_LENGTH][0], "--until", arena, diagnostics);
    if (options->overrides.every.text)
        option_claim(&claims, quantity_names[QUANTITY_PRINT_PERIOD][0], "--every", arena, diagnostics);
    if (options->run_options.has_seed)
        option_claim(&claims, quantity_names[QUANTITY_SEED][0], "--seed", arena, diagnostics);
    return claims;
}

bool option_names_are_distinct(const Options *options, Arena *arena, Diagnostics *diagnostics)
{
    Map claims = option_claims_of_quantities(options, arena, diagnostics);
    const struct {
        const Words *assignments;
        const char *name;
    } lists[] = {{&options->vary, "--vary"}, {&options->free, "--free"}, {&options->draw, "--draw"}};
    bool distinct = true;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t k = 0; k < lists[i].assignments->count; k++)
            distinct &= option_claim(&claims, option_name_in(arena, lists[i].assignments->items[k]), lists[i].name,
                                     arena, diagnostics);
    return distinct;
}
