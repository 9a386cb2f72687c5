#include "src/command/command_line.h"

#include "runtime/base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static bool is_harmless(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!(*at & 0x80) && !isalnum((unsigned char)*at) && !strchr("%+,-./:=@_", *at))
            return false;
    return *word != '\0';
}

/* Puts a word in quotes, unless a shell would take it literally without them. */
static const char *shell_word(Arena *arena, const char *word)
{
    if (is_harmless(word))
        return word;
    char *quoted = arena_alloc(arena, 4 * strlen(word) + 3, 1), *end = quoted;
    *end++ = '\'';
    for (; *word; word++)
        if (*word == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *word;
    *end = '\'';
    return quoted;
}

const char *command_line_as_typed(const Options *options, Arena *arena)
{
    VEC(char) line = {0};
    for (size_t i = 0; i <= options->call.count; i++) {
        const char *word = i ? shell_word(arena, options->call.items[i - 1]) : "imitak";
        for (; *word; word++)
            VEC_PUSH(arena, line, *word);
        VEC_PUSH(arena, line, i < options->call.count ? ' ' : '\0');
    }
    return line.items;
}

typedef struct {
    Arena *arena;
    const char *text;
} CommandText;

/* An option with no value is left out. */
static void add_option(CommandText *command, const char *name, const char *value)
{
    if (value)
        command->text =
            arena_printf(command->arena, "%s --%s %s", command->text, name, shell_word(command->arena, value));
}

static void add_number(CommandText *command, const char *name, uint64_t number)
{
    add_option(command, name, arena_printf(command->arena, "%" PRIu64, number));
}

const char *command_line_repeating(const void *data, const StudyRun *run, Arena *arena)
{
    const CommandCall *call = data;
    const Options *options = call->options;
    const Design *design = run->design;
    const bool looks_like_option = options->operand[0] == '-' && options->operand[1];
    CommandText command = {arena, arena_printf(arena, "imitak run %s%s", looks_like_option ? "./" : "",
                                               shell_word(arena, options->operand))};
    add_option(&command, "encoding", options->read.encoding);
    add_option(&command, "data-encoding", options->read.data_encoding);
    for (size_t i = 0; i < options->read.data_files.count; i++)
        add_option(&command, "data", options->read.data_files.items[i]);
    for (size_t i = 0; i < options->read.change_files.count; i++)
        add_option(&command, "changes", options->read.change_files.items[i]);
    if (options->read.has_dialect)
        add_option(&command, "dialect", options_dialect_name(options->read.dialect));
    if (program_run_count(call->job->program) > 1)
        add_number(&command, "run", run->run + 1);
    for (size_t i = 0; i < options->sets.count; i++)
        add_option(&command, "set", options->sets.items[i]);
    for (size_t i = 0; i < options->draw.count; i++)
        add_option(&command, "set", options->draw.items[i]);
    for (size_t i = 0; i < design->factors.count; i++)
        add_option(&command, "set",
                   factor_assignment(arena, &design->factors.items[i], design_value(design, run->point, i)));
    add_option(&command, "method", options->overrides.method.text);
    add_option(&command, "until", options->overrides.until.text);
    add_option(&command, "every", options->overrides.every.text);
    add_option(&command, "print", options->overrides.print.text);
    if (options->overrides.constants)
        command.text = arena_printf(arena, "%s --constants", command.text);
    add_option(&command, "clock", options->run_options.step_clock ? "step" : NULL);
    if (options->run_options.has_seed)
        add_number(&command, "seed", options->run_options.seed);
    add_number(&command, "replication", run->replication);
    return command.text;
}
