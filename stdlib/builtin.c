/* Finds built-in functions by name. There are about a hundred, so a scan of their rows is quick enough. */
#include "stdlib/builtin.h"

#include "runtime/base/text.h"
#include "stdlib/family.h"
#include "stdlib/signals.h"

#include <ctype.h>
#include <string.h>

const Family *const builtin_families[] = {
    &elementary_family,
    &switching_family,
    &stochastic_family,
    &table_family,
    &time_family,
    &delay_family,
    &queue_family,
    &signals_family,
    &vector_family,
    &dialogue_family,
    &graphical_family,
    &excel_family,
    NULL,
};

/* The name that follows the one at `name` in a row's names, or the end of them. */
static const char *next_name(const char *name)
{
    name += strcspn(name, " ");
    return *name ? name + 1 : name;
}

static bool has_name(const Builtin *builtin, const char *key, size_t length)
{
    for (const char *name = builtin->names; *name; name = next_name(name))
        if (*name == *key && strcspn(name, " ") == length && memcmp(name, key, length) == 0)
            return true;
    return false;
}

const Builtin *builtin_find(const char *key)
{
    const size_t length = strlen(key);
    for (const Family *const *family = builtin_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            if (has_name(&(*family)->builtins[i], key, length))
                return &(*family)->builtins[i];
    return NULL;
}

static const char *copy_name(Arena *arena, const char *name)
{
    return arena_text(arena, name, strcspn(name, " "));
}

static void offer_names(Nearest *nearest, Arena *arena, const Builtin *builtin)
{
    const char *usual = copy_name(arena, builtin->names);
    for (const char *name = builtin->names; *name; name = next_name(name))
        nearest_offer(nearest, copy_name(arena, name), usual);
}

const char *builtin_nearest(Arena *arena, const char *key)
{
    Nearest nearest = {.key = key};
    for (const Family *const *family = builtin_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            offer_names(&nearest, arena, &(*family)->builtins[i]);
    return nearest.best;
}

const char *builtin_usage(Arena *arena, const Builtin *builtin)
{
    return arena_printf(arena, "%s(%s)", copy_name(arena, builtin->names), builtin->arguments);
}

bool builtin_match(const Builtin *builtin, size_t count, char letters[MAX_ARGUMENTS])
{
    const size_t all = strlen(builtin->parameters);
    size_t optional = 0, used = 0;
    for (size_t i = 0; i < all; i++)
        optional += isupper((unsigned char)builtin->parameters[i]) != 0;
    if (count > all || count + optional < all)
        return false;
    size_t given = count + optional - all;
    for (size_t i = 0; i < all; i++) {
        const char letter = builtin->parameters[i];
        if (!isupper((unsigned char)letter)) {
            letters[used++] = letter;
        } else if (given) {
            letters[used++] = (char)(letter - 'A' + 'a');
            given--;
        }
    }
    return true;
}
