/* Parses the command line. Each option has a row in one table, from which come its parsing, --help, the man page and
 * the shell's completion. */
#ifndef IMITAK_COMMAND_OPTIONS_H
#define IMITAK_COMMAND_OPTIONS_H

#include "runtime/run.h"
#include "src/compile/program.h"
#include "src/session/words.h"
#include "src/study/search/residuals.h"

typedef enum {
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_REPL,
    COMMAND_STUDY,
    COMMAND_FIT,
    COMMAND_OPTIMISE,
    COMMAND_SENSITIVITY,
    COMMAND_LOOPS,
    COMMAND_SCHEME,
    COMMAND_DIAGRAM,
    COMMAND_CONVERT,
    COMMAND_SERVE,
    COMMAND_HELP,
    COMMAND_COUNT,
} CommandId;

typedef struct {
    const char *name;
    const char *operand; /* It is untranslated, and in square brackets if it is optional. */
    const char *help;    /* It is untranslated. */
} CommandRow;

extern const CommandRow command_rows[COMMAND_COUNT];

/* These are the commands that make many runs, or score one, and that several processes may share. */
static inline bool command_is_analysis(CommandId command)
{
    return command >= COMMAND_STUDY && command <= COMMAND_LOOPS;
}

/* Returns COMMAND_COUNT if no command has this name. A name that ends in -ise may be spelt with -ize. */
CommandId options_find_command(const char *name);

typedef enum {
    OPTION_SET,
    OPTION_CHANGES,
    OPTION_UNTIL,
    OPTION_EVERY,
    OPTION_PRINT,
    OPTION_CONSTANTS,
    OPTION_METHOD,
    OPTION_RUN,
    OPTION_SEED,
    OPTION_REPLICATION,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_SPLIT,
    OPTION_DIGITS,
    OPTION_DATA,
    OPTION_ENCODING,
    OPTION_DATA_ENCODING,
    OPTION_DIALECT,
    OPTION_CLOCK,
    OPTION_TRACE,
    OPTION_EVALUATOR,
    OPTION_AVX2,
    OPTION_PORTABLE,
    OPTION_RUNS,
    OPTION_VARY,
    OPTION_DRAW,
    OPTION_THREADS,
    OPTION_QUANTILES,
    OPTION_FINAL,
    OPTION_EACH,
    OPTION_VERSUS,
    OPTION_PRECISION,
    OPTION_FREE,
    OPTION_MATCH,
    OPTION_WEIGHT,
    OPTION_ERRORS,
    OPTION_STARTS,
    OPTION_BUDGET,
    OPTION_SAVE,
    OPTION_MINIMISE,
    OPTION_MAXIMISE,
    OPTION_WHERE,
    OPTION_OF,
    OPTION_BY,
    OPTION_OVER_TIME,
    OPTION_STRICT,
    OPTION_DT,
    OPTION_AROUND,
    OPTION_DEPTH,
    OPTION_CAUSAL,
    OPTION_LOOP,
    OPTION_TO,
    OPTION_CANONICAL,
    OPTION_LISTEN,
    OPTION_URL,
    OPTION_NO_BROWSER,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_MARKDOWN,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

_Static_assert(OPTION_COUNT <= 64, "an OptionSet has 64 bits");

typedef uint64_t OptionSet; /* It has a bit for each OptionId. */
#define OPTION_BIT(id) ((OptionSet)1 << (id))

/* These are the options of one call. An option that was not given is zero or NULL, unless a default is stated. */
typedef struct {
    CommandId command;
    bool named_command;  /* The call names its command, which is otherwise `run`. */
    const char *operand; /* This is the model's path, or the topic that help is asked for. */
    Words call;          /* These are the arguments as they were typed, without the program's name. */
    bool help, version;
    OptionSet given;
    size_t sets_before[OPTION_COUNT]; /* Each option was last given after so many of --set. */

    ReadOptions read;    /* It comes from --data, --encoding, --data-encoding and --dialect. */
    Overrides overrides; /* They come from --set, --until, --every, --method, --print and --constants. */
    Words sets;          /* These are the values of --set, as typed. */
    uint64_t run;        /* It counts from 1. */

    /* These come from --seed, --replication, --clock, --evaluator, --avx2 and --portable. They have no diagnostics,
     * dialogue or interrupt. */
    RunOptions run_options;
    bool block; /* --evaluator block sets this, and leaves run_options.evaluator automatic. */

    bool has_format;
    const char *format; /* It is one of the command's choices, and by default the first. */
    Words outputs;      /* These are the paths given with -o. */
    const char *trace;
    uint64_t digits;
    bool split;

    uint64_t runs;
    uint64_t threads;
    Words vary, draw;      /* Each is as typed, in the form NAME=VALUES. */
    const char *quantiles; /* This list is as typed. */
    bool final, each;
    Words versus;          /* Each is as typed, in the form NAME=VALUE. */
    const char *precision; /* It is as typed. */

    /* The texts of a fit, a search and a sensitivity analysis are as typed. */
    Words free, matches, weights, conditions;
    Words minimised, maximised, outcomes; /* The last come from --of. */
    const char *by, *save;
    ErrorKind errors;
    uint64_t starts, budget;

    bool over_time;

    bool strict, halves_step; /* The second comes from --dt. */

    const char *around;
    uint64_t depth; /* It is 1 by default. */
    bool causal;
    const char *loop;

    bool has_target, canonical;
    Dialect target; /* It comes from --to. */

    const char *listen, *url;
    bool no_browser;
    uint64_t time_limit, memory_limit; /* They are in seconds and in MiB. */

    bool markdown;
} Options;

/* An option has several rows where commands give it different choices. */
typedef struct {
    OptionId id;
    const char *name;
    char letter;       /* This is the short form of the option, or 0 if it has none. */
    unsigned commands; /* It has a bit for each CommandId that takes the option. */

    /* This is either the option's choices joined by `|`, or an untranslated placeholder for its value. It is NULL if
     * the option takes no value. */
    const char *value;
    const char *help; /* It is untranslated. */
} OptionRow;

/* The table ends with a row that has no name. */
extern const OptionRow option_rows[];

static inline bool option_is_for(const OptionRow *row, CommandId command)
{
    return row->commands >> command & 1;
}

/* Returns the option as help lists it, such as "--seed" or "-o, --output". */
const char *options_spelling(Arena *arena, const OptionRow *row);

/* Returns the value of --dialect that chooses it. */
const char *options_dialect_name(Dialect dialect);

/* Fills `options`, in `arena`. A program that has every command passes COMMAND_COUNT as `only`. One that has a single
 * command passes that, and one that has those which share their runs among processes passes COMMAND_STUDY.
 * Returns false after reporting a wrong call. */
bool options_parse(Options *options, int argc, char **argv, CommandId only, Arena *arena, Diagnostics *diagnostics);

/* Adds more words, which end with NULL, to a copy of some options that has been given its command. They must be options
 * from `allowed`, and `given` then has only those. The words are copied. Returns false after reporting a wrong call. */
bool options_amend(Options *options, const char *const *words, OptionSet allowed, Arena *arena,
                   Diagnostics *diagnostics);

#endif
