/* Parses a call in two passes. The first only finds the command, because that decides what each option may be; so
 * options may stand anywhere. Names are never abbreviated, lest a later option break somebody's script. */
#include "src/command/options.h"

#include "grammar/keywords.h"
#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"
#include "src/report/output.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_THREADS = 1024, MAX_STARTS = 10000, MAX_JOB_SECONDS = 86400, MIN_JOB_MEMORY = 64, MAX_JOB_MEMORY = 1 << 20 };

typedef struct {
    Options *options;
    Arena *arena;
    Diagnostics *diagnostics;
    OptionSet refused; /* The command has these options, but its present caller does not. */
} Parser;

/* One option with its value, or else an operand. */
typedef struct {
    const char *name;  /* It includes the dashes, and is NULL for an operand. */
    const char *value; /* NULL if there is none */
} CliArgument;

typedef VEC(CliArgument) CliArguments;

static bool is_spelling_of(const char *word, const char *name)
{
    const size_t length = strlen(name), stem = length - strlen("ise");
    if (length > strlen("ise") && strcmp(name + stem, "ise") == 0 && strncmp(word, name, stem) == 0 &&
        strcmp(word + stem, "ize") == 0)
        return true;
    return strcmp(word, name) == 0;
}

static bool is_named(const OptionRow *row, const char *name)
{
    if (name[0] != '-' || !name[1])
        return false;
    return name[1] == '-' ? is_spelling_of(name + 2, row->name) : name[1] == row->letter && !name[2];
}

/* The row for this command, or failing that for any other, or NULL. */
static const OptionRow *find_row(const char *name, CommandId command)
{
    const OptionRow *found = NULL;
    for (const OptionRow *row = option_rows; row->name; row++)
        if (is_named(row, name) && (!found || option_is_for(row, command)))
            found = row;
    return found;
}

CommandId options_find_command(const char *name)
{
    CommandId command = 0;
    while (command < COMMAND_COUNT && !is_spelling_of(name, command_rows[command].name))
        command++;
    return command;
}

/* Takes apart --name=value and -oFILE. */
static CliArgument split_option(Arena *arena, const char *word)
{
    const char *equals = strchr(word, '=');
    if (word[1] == '-' && equals)
        return (CliArgument){arena_text(arena, word, (size_t)(equals - word)), equals + 1};
    if (word[1] == 'o' && word[2])
        return (CliArgument){"-o", word + 2};
    return (CliArgument){word, NULL};
}

static CliArguments split_call(Arena *arena, const Words *call)
{
    CliArguments arguments = {0};
    bool only_operands = false;
    for (size_t i = 0; i < call->count; i++) {
        const char *word = call->items[i];
        if (only_operands || word[0] != '-' || !word[1]) {
            VEC_PUSH(arena, arguments, (CliArgument){NULL, word});
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else {
            CliArgument argument = split_option(arena, word);
            const OptionRow *row = find_row(argument.name, COMMAND_RUN);
            const bool value_follows = i + 1 < call->count && !find_row(call->items[i + 1], COMMAND_RUN);
            if (row && row->value && !argument.value && value_follows)
                argument.value = call->items[++i];
            VEC_PUSH(arena, arguments, argument);
        }
    }
    return arguments;
}

static void offer(const Parser *parser, Nearest *nearest, const char *word)
{
    nearest_offer(nearest, text_key(parser->arena, word, strlen(word)), word);
}

static Nearest nearest_to(const Parser *parser, const char *word)
{
    return (Nearest){.key = text_key(parser->arena, word, strlen(word))};
}

static const char *nearest_option(const Parser *parser, const char *name)
{
    name += strspn(name, "-");
    Nearest nearest = nearest_to(parser, name);
    const char *completed = NULL;
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (!option_is_for(row, parser->options->command))
            continue;
        offer(parser, &nearest, row->name);
        if (!completed && strncmp(row->name, name, strlen(name)) == 0)
            completed = row->name;
    }
    return nearest.best ? nearest.best : completed;
}

static void hint_at_help(const Parser *parser)
{
    diagnose_hint(parser->diagnostics, _("\"imitak %s --help\" lists the options"),
                  command_rows[parser->options->command].name);
}

static bool reject_unknown(const Parser *parser, const char *name)
{
    diagnose_error(parser->diagnostics, NO_SPAN, _("there is no option %s"), name);
    const char *nearest = nearest_option(parser, name);
    if (nearest)
        diagnose_hint(parser->diagnostics, _("did you mean --%s?"), nearest);
    else
        hint_at_help(parser);
    return false;
}

static bool reject_misplaced(const Parser *parser, const OptionRow *row)
{
    const char *takers = NULL;
    for (CommandId command = 0; command < COMMAND_COUNT; command++) {
        const char *name = command_rows[command].name;
        if (option_is_for(find_row(arena_printf(parser->arena, "--%s", row->name), command), command))
            takers = takers ? arena_printf(parser->arena, "%s, %s", takers, name) : name;
    }
    diagnose_error(parser->diagnostics, NO_SPAN, _("the command %s has no option --%s"),
                   command_rows[parser->options->command].name, row->name);
    diagnose_hint(parser->diagnostics, _("it is an option of: %s"), takers);
    return false;
}

/* The value's place among the row's choices, or -1 after an error. */
static int read_choice(const Parser *parser, const OptionRow *row, const char *value)
{
    Nearest nearest = nearest_to(parser, value);
    char *rest = arena_text(parser->arena, row->value, strlen(row->value));
    for (int place = 0; rest; place++) {
        const char *choice = strsep(&rest, "|");
        if (strcmp(choice, value) == 0)
            return place;
        offer(parser, &nearest, choice);
    }
    diagnose_error(parser->diagnostics, NO_SPAN, _("--%s takes one of %s, not \"%s\""), row->name, row->value, value);
    if (nearest.best)
        diagnose_hint(parser->diagnostics, _("did you mean %s?"), nearest.best);
    return -1;
}

static bool read_whole(const Parser *parser, const OptionRow *row, const char *value, uint64_t low, uint64_t high,
                       uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoumax(value, &end, 10);
    if (isdigit((unsigned char)*value) && !*end && !errno && *number >= low && *number <= high)
        return true;
    if (high == UINT64_MAX && !errno)
        diagnose_error(parser->diagnostics, NO_SPAN, _("--%s takes a whole number from %llu up, not \"%s\""), row->name,
                       (unsigned long long)low, value);
    else
        diagnose_error(parser->diagnostics, NO_SPAN, _("--%s takes a whole number from %llu to %llu, not \"%s\""),
                       row->name, (unsigned long long)low, (unsigned long long)high, value);
    return false;
}

static bool read_time(const Parser *parser, const OptionRow *row, const char *value, const char **text)
{
    char *end;
    const double time = number_read(value, &end);
    *text = value;
    if (end == value || *end || !isfinite(time) || strpbrk(value, "xX")) {
        diagnose_error(parser->diagnostics, NO_SPAN, _("--%s takes a number, not \"%s\""), row->name, value);
        if (*end == ',')
            diagnose_hint(parser->diagnostics, _("write a decimal point, as in %.*s.%s"), (int)(end - value), value,
                          end + 1);
        return false;
    }
    if (row->id == OPTION_EVERY && time < 0) {
        diagnose_error(parser->diagnostics, NO_SPAN, _("--%s cannot be negative"), row->name);
        return false;
    }
    return true;
}

static bool read_assignment(const Parser *parser, const OptionRow *row, const char *value, Words *words)
{
    const char *equals = value + name_span_before(value, "=");
    if (!*equals || equals == value || !equals[1]) {
        diagnose_error(parser->diagnostics, NO_SPAN, _("--%s takes %s, not \"%s\""), row->name, _(row->value), value);
        diagnose_hint(parser->diagnostics, _("write no blanks around the = sign"));
        return false;
    }
    VEC_PUSH(parser->arena, *words, value);
    return true;
}

static bool apply_choice(const Parser *parser, const OptionRow *row, const char *value)
{
    Options *options = parser->options;
    /* A method may be named by any of the words that a model could use. */
    if (row->id == OPTION_METHOD && keyword_find(PLACE_METHOD, text_key(parser->arena, value, strlen(value)))) {
        options->overrides.method.text = value;
        return true;
    }
    const int place = read_choice(parser, row, value);
    if (place < 0)
        return false;
    if (row->id == OPTION_FORMAT) {
        options->has_format = true;
        options->format = value;
    } else if (row->id == OPTION_DIALECT) {
        options->read.has_dialect = true;
        options->read.dialect = (Dialect)place;
    } else if (row->id == OPTION_TO) {
        options->has_target = true;
        options->target = place == 0 ? DIALECT_IMT : place == 1 ? DIALECT_DYNAMO : DIALECT_XMILE;
    } else if (row->id == OPTION_ERRORS) {
        options->errors = (ErrorKind)place;
    } else if (row->id == OPTION_CLOCK) {
        options->run_options.step_clock = place;
    } else {
        options->block = place > EVALUATOR_NATIVE;
        options->run_options.evaluator = options->block ? EVALUATOR_AUTO : place;
    }
    return true;
}

/* A list that is given twice is one list. */
static bool extend(const Parser *parser, const char **list, const char *value)
{
    *list = *list ? arena_printf(parser->arena, "%s,%s", *list, value) : value;
    return true;
}

/* These three return the member that keeps an option's value as it was typed, or NULL if it is not kept in that way. */

static Words *assignments_of(Options *options, OptionId id)
{
    Words *const members[OPTION_COUNT] = {
        [OPTION_SET] = &options->sets,      [OPTION_VARY] = &options->vary, [OPTION_DRAW] = &options->draw,
        [OPTION_VERSUS] = &options->versus, [OPTION_FREE] = &options->free, [OPTION_MATCH] = &options->matches,
        [OPTION_WEIGHT] = &options->weights};
    return members[id];
}

static Words *words_of(Options *options, OptionId id)
{
    Words *const members[OPTION_COUNT] = {[OPTION_OUTPUT] = &options->outputs,
                                          [OPTION_WHERE] = &options->conditions,
                                          [OPTION_MINIMISE] = &options->minimised,
                                          [OPTION_MAXIMISE] = &options->maximised,
                                          [OPTION_OF] = &options->outcomes};
    return members[id];
}

static const char **text_of(Options *options, OptionId id)
{
    const char **const members[OPTION_COUNT] = {[OPTION_ENCODING] = &options->read.encoding,
                                                [OPTION_DATA_ENCODING] = &options->read.data_encoding,
                                                [OPTION_TRACE] = &options->trace,
                                                [OPTION_AROUND] = &options->around,
                                                [OPTION_LOOP] = &options->loop,
                                                [OPTION_PRECISION] = &options->precision,
                                                [OPTION_BY] = &options->by,
                                                [OPTION_SAVE] = &options->save,
                                                [OPTION_LISTEN] = &options->listen,
                                                [OPTION_URL] = &options->url};
    return members[id];
}

static bool apply_value(const Parser *parser, const OptionRow *row, const char *value)
{
    Options *options = parser->options;
    Words *assignments = assignments_of(options, row->id), *words = words_of(options, row->id);
    const char **text = text_of(options, row->id);
    if (assignments)
        return read_assignment(parser, row, value, assignments);
    if (words)
        VEC_PUSH(parser->arena, *words, value);
    if (text)
        *text = value;
    if (words || text)
        return true;
    switch (row->id) {
    case OPTION_UNTIL:
        return read_time(parser, row, value, &options->overrides.until.text);
    case OPTION_EVERY:
        return read_time(parser, row, value, &options->overrides.every.text);
    case OPTION_PRINT:
        return extend(parser, &options->overrides.print.text, value);
    case OPTION_QUANTILES:
        return extend(parser, &options->quantiles, value);
    case OPTION_RUN:
        return read_whole(parser, row, value, 1, UINT64_MAX, &options->run);
    case OPTION_SEED:
        options->run_options.has_seed = true;
        return read_whole(parser, row, value, 0, UINT64_MAX, &options->run_options.seed);
    case OPTION_REPLICATION:
        return read_whole(parser, row, value, 1, UINT64_MAX, &options->run_options.replication);
    case OPTION_RUNS:
        return read_whole(parser, row, value, 1, UINT64_MAX, &options->runs);
    case OPTION_THREADS:
        return read_whole(parser, row, value, 1, MAX_THREADS, &options->threads);
    case OPTION_DEPTH:
        return read_whole(parser, row, value, 0, UINT64_MAX, &options->depth);
    case OPTION_DIGITS:
        return read_whole(parser, row, value, 1, DBL_DECIMAL_DIG, &options->digits);
    case OPTION_STARTS:
        return read_whole(parser, row, value, 1, MAX_STARTS, &options->starts);
    case OPTION_BUDGET:
        return read_whole(parser, row, value, 1, UINT64_MAX, &options->budget);
    case OPTION_TIME_LIMIT:
        return read_whole(parser, row, value, 1, MAX_JOB_SECONDS, &options->time_limit);
    case OPTION_MEMORY_LIMIT:
        return read_whole(parser, row, value, MIN_JOB_MEMORY, MAX_JOB_MEMORY, &options->memory_limit);
    case OPTION_CHANGES:
        VEC_PUSH(parser->arena, options->read.change_files, value);
        return true;
    case OPTION_DATA:
        VEC_PUSH(parser->arena, options->read.data_files, value);
        return true;
    default:
        return apply_choice(parser, row, value);
    }
}

static void apply_flag(Options *options, OptionId id)
{
    if (id == OPTION_PORTABLE || (id == OPTION_AVX2 && options->run_options.vectors == VECTORS_WIDEST))
        options->run_options.vectors = id == OPTION_PORTABLE ? VECTORS_PORTABLE : VECTORS_AVX2;
    options->overrides.constants |= id == OPTION_CONSTANTS;
    options->strict |= id == OPTION_STRICT;
    options->halves_step |= id == OPTION_DT;
    options->final |= id == OPTION_FINAL;
    options->split |= id == OPTION_SPLIT;
    options->each |= id == OPTION_EACH;
    options->over_time |= id == OPTION_OVER_TIME;
    options->causal |= id == OPTION_CAUSAL;
    options->canonical |= id == OPTION_CANONICAL;
    options->no_browser |= id == OPTION_NO_BROWSER;
    options->markdown |= id == OPTION_MARKDOWN;
    options->help |= id == OPTION_HELP;
    options->version |= id == OPTION_VERSION;
}

/* Two lists in one call are joined, but a list that amends other options replaces theirs. */
static void forget_earlier_print(Options *options)
{
    options->overrides.print.text = NULL;
    options->overrides.constants = options->given & OPTION_BIT(OPTION_CONSTANTS);
}

static bool take_option(const Parser *parser, CliArgument argument)
{
    const OptionRow *row = find_row(argument.name, parser->options->command);
    if (!row)
        return reject_unknown(parser, argument.name);
    if (!option_is_for(row, parser->options->command))
        return reject_misplaced(parser, row);
    if (parser->refused & OPTION_BIT(row->id)) {
        diagnose_error(parser->diagnostics, NO_SPAN, _("--%s cannot be given to this call"), row->name);
        return false;
    }
    if (row->id == OPTION_PRINT && !(parser->options->given & OPTION_BIT(OPTION_PRINT)))
        forget_earlier_print(parser->options);
    parser->options->given |= OPTION_BIT(row->id);
    parser->options->sets_before[row->id] = parser->options->sets.count;
    if (row->value && argument.value && *argument.value)
        return apply_value(parser, row, argument.value);
    if (row->value)
        diagnose_error(parser->diagnostics, NO_SPAN, _("%s must be followed by %s"), argument.name, _(row->value));
    else if (argument.value)
        diagnose_error(parser->diagnostics, NO_SPAN, _("%s takes no value"), argument.name);
    else
        apply_flag(parser->options, row->id);
    return !row->value && !argument.value;
}

static bool take_operand(const Parser *parser, const char *word)
{
    Options *options = parser->options;
    if (!options->operand) {
        options->operand = word;
        return true;
    }
    diagnose_error(parser->diagnostics, NO_SPAN, _("\"%s\" is one argument too many, after \"%s\""), word,
                   options->operand);
    diagnose_hint(parser->diagnostics, _("put quotes around a name or a value that has blanks in it"));
    return false;
}

/* A first word that is no file and is nearly a command was meant as one. */
static bool reject_misspelt_command(const Parser *parser, const char *word)
{
    Nearest nearest = nearest_to(parser, word);
    for (CommandId command = 0; command < COMMAND_COUNT; command++)
        offer(parser, &nearest, command_rows[command].name);
    if (!nearest.best || access(word, F_OK) == 0)
        return false;
    diagnose_error(parser->diagnostics, NO_SPAN, _("there is no command or file \"%s\""), word);
    diagnose_hint(parser->diagnostics, _("did you mean %s?"), nearest.best);
    return true;
}

/* The first release ran a model in a file called "fit" with `imitak fit`, so that still does. */
static bool is_model_named_as_command(const CliArguments *arguments, size_t first, CommandId named)
{
    for (size_t i = first + 1; i < arguments->count; i++)
        if (!arguments->items[i].name || strcmp(arguments->items[i].name, "--help") == 0)
            return false;
    struct stat file;
    const bool is_newer = (named >= COMMAND_FIT && named <= COMMAND_LOOPS) || named == COMMAND_SERVE;
    return is_newer && stat(arguments->items[first].value, &file) == 0 && !S_ISDIR(file.st_mode);
}

static bool program_has(CommandId only, CommandId command)
{
    if (only == COMMAND_STUDY)
        return command_is_analysis(command);
    return only == COMMAND_COUNT || only == command;
}

/* Sets the command, and removes its name from the arguments. */
static bool take_command(const Parser *parser, CliArguments *arguments, CommandId only)
{
    Options *options = parser->options;
    options->command = only != COMMAND_COUNT ? only : arguments->count ? COMMAND_RUN : COMMAND_REPL;
    size_t first = 0;
    while (first < arguments->count && arguments->items[first].name)
        first++;
    if (first == arguments->count)
        return true;
    CliArgument *word = &arguments->items[first];
    const CommandId named = options_find_command(word->value);
    if (named == COMMAND_COUNT || !program_has(only, named))
        return only != COMMAND_COUNT || !reject_misspelt_command(parser, word->value);
    if (is_model_named_as_command(arguments, first, named))
        return true;
    options->command = named;
    options->named_command = true;
    memmove(word, word + 1, (--arguments->count - first) * sizeof *word);
    return true;
}

static bool has_operand_if_needed(const Parser *parser)
{
    const Options *options = parser->options;
    const CommandRow *row = &command_rows[options->command];
    if (options->operand || options->help || options->version || row->operand[0] == '[')
        return true;
    diagnose_error(parser->diagnostics, NO_SPAN, _("the command %s needs the file of a model"), row->name);
    hint_at_help(parser);
    return false;
}

static bool has_print_all_if_needed(const Parser *parser)
{
    const Overrides *overrides = &parser->options->overrides;
    if (!overrides->constants || (overrides->print.text && strcasecmp(overrides->print.text, "all") == 0))
        return true;
    diagnose_error(parser->diagnostics, NO_SPAN, _("--constants needs --print all"));
    diagnose_hint(parser->diagnostics, _("to print only some constants, name them after --print"));
    return false;
}

static bool has_picture_if_needed(const Parser *parser)
{
    const Options *options = parser->options;
    bool has_picture = false;
    for (size_t i = 0; i < options->outputs.count; i++) {
        Format format;
        has_picture |= output_format_of(options->outputs.items[i], &format) && output_format_is_picture(format);
    }
    if (options->split && !has_picture)
        diagnose_error(parser->diagnostics, NO_SPAN, _("--split needs -o with an .svg, .png or .pdf file"));
    return has_picture || !options->split;
}

/* The layers below know no option, so they are told what their messages should call each. */
static void name_origins(Options *options, Arena *arena)
{
    options->overrides = overrides_without_sets(&options->overrides);
    for (size_t i = 0; i < options->sets.count; i++)
        VEC_PUSH(arena, options->overrides.sets, (Override){options->sets.items[i], "--set"});
    options->overrides.until.origin = "--until";
    options->overrides.every.origin = "--every";
    options->overrides.method.origin = "--method";
    options->overrides.print.origin = "--print";
    options->read.names = (ReadOptionNames){"--encoding", "--data-encoding", "--dialect", "--data"};
}

static bool take_arguments(const Parser *parser, const CliArguments *arguments)
{
    Options *options = parser->options;
    const char *formats = find_row("--format", options->command)->value;
    options->format = arena_text(parser->arena, formats, strcspn(formats, "|"));
    for (size_t i = 0; i < arguments->count; i++) {
        const CliArgument argument = arguments->items[i];
        if (!(argument.name ? take_option(parser, argument) : take_operand(parser, argument.value)))
            return false;
    }
    name_origins(options, parser->arena);
    return has_operand_if_needed(parser) && has_print_all_if_needed(parser) && has_picture_if_needed(parser);
}

bool options_parse(Options *options, int argc, char **argv, CommandId only, Arena *arena, Diagnostics *diagnostics)
{
    *options = (Options){.depth = 1};
    for (int i = 1; i < argc; i++)
        VEC_PUSH(arena, options->call, argv[i]);

    const Parser parser = {options, arena, diagnostics, .refused = 0};
    CliArguments arguments = split_call(arena, &options->call);
    return take_command(&parser, &arguments, only) && take_arguments(&parser, &arguments);
}

bool options_amend(Options *options, const char *const *words, OptionSet allowed, Arena *arena,
                   Diagnostics *diagnostics)
{
    options->given = 0;
    options->depth = 1;
    options->call = (Words){0};
    options->sets.capacity = options->sets.count; /* A push then moves the list, and leaves the original's alone. */
    for (; words && *words; words++)
        VEC_PUSH(arena, options->call, arena_copy_string(arena, *words));

    const CliArguments arguments = split_call(arena, &options->call);
    return take_arguments(&(Parser){options, arena, diagnostics, ~allowed}, &arguments);
}
