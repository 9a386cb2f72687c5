/* A program is a model's file, parsed, with its includes read and its reruns told apart. For each run it gives a plan,
 * which is the list of statements that the compiler takes. */
#ifndef IMITAK_COMPILE_PROGRAM_H
#define IMITAK_COMPILE_PROGRAM_H

#include "grammar/tree.h"
#include "runtime/base/diagnostics.h"

#include <stdio.h>

typedef struct Program Program;
typedef struct DataCache DataCache;

/* A message that advises a change to ReadOptions calls the member by the name that the front end gives here. Where the
 * name is NULL the front end offers no such choice, and the message gives other advice. */
typedef struct {
    const char *encoding, *data_encoding, *dialect, *data_files;
} ReadOptionNames;

typedef struct {
    const char *encoding;      /* This is an iconv name, or NULL for UTF-8. */
    const char *data_encoding; /* This is the encoding of data files. If it is NULL they have the model's. */
    bool text_is_utf8;         /* The model's own text is UTF-8, and `encoding` applies only to included files. */
    bool has_dialect;          /* If this is false, the extension of the file's name decides the dialect. */
    Dialect dialect;
    const char *library;   /* Includes are sought last in this folder. It may be NULL. */
    ReadOptionNames names; /* If either encoding is given, both encodings must have names here. */

    /* These files supply series by name, and a later one wins. Their paths are relative to the working folder. */
    VEC(const char *) data_files;
    VEC(const char *) change_files; /* These are Vensim's .cin files, which change every run before its overrides. */

    /* Vensim and Stella check units only when they are asked to, so their models get no such warnings without this. */
    bool checks_foreign_units;
} ReadOptions;

/* An override is a change to the model that is given outside its file. */
typedef struct {
    const char *text;   /* It is as the user typed it, or NULL if the change was not asked for. */
    const char *origin; /* Messages show this where they would show the name of a file. */
} Override;

typedef VEC(const Expr *) Outcomes;

/* These changes are made to every run. */
typedef struct {
    VEC(Override) sets; /* Each has the form NAME=VALUE. */
    Override until;     /* It replaces the length of the run. */
    Override every;     /* It replaces the periods of printing and plotting. */
    Override method;    /* It replaces the method of integration, and is one of the words for that. */
    Override print;     /* It replaces all that is printed and plotted, and may be "all". */
    bool constants;     /* If `print` is "all", the constants are printed too. */
    Outcomes outcomes;  /* They come from program_parse_outcome, and are as in Plan. */
} Overrides;

/* Returns a copy that can be given sets of its own. */
static inline Overrides overrides_without_sets(const Overrides *overrides)
{
    Overrides copy = *overrides;
    copy.sets.items = NULL;
    copy.sets.count = copy.sets.capacity = 0;
    return copy;
}

/* A plan holds the statements of one run, in the order of the file, with every change applied. The PRINT and then the
 * PLOT statements come last, and a line of bare names gives one of each. There are no notes, includes, RUNs, EDITs or
 * untyped equations among them, even in a body. Ignore their `next`, except within a body. */
typedef struct {
    const char *title, *run_title; /* Either may be NULL. */
    VEC(const Statement *) statements;

    /* If there are any, the table has one column for each and no other. Each must be a single number. It is read only
     * at some steps, so it is no fault if it is not finite, as COST/SERVED is not at the start. */
    Outcomes outcomes;

    DataCache *data;      /* It belongs to the program, so that all runs share the files that they read. */
    bool print_all;       /* The table has a column for every variable. */
    bool print_constants; /* With `print_all`, it has one for every constant too. */
    bool records_calls;   /* It becomes System.records_calls. A translator sets it. */
    bool is_foreign;    /* The model was not written in our language, so what would be a slip there gets no warning. */
    bool excuses_units; /* Units are inferred, but a mismatch gets no warning. */
    bool faulty; /* An error was reported while planning. Compiling finds the other errors, and gives no model. */
} Plan;

/* Returns a variable's name, or an assignment to it, as the compiled model spells it. That differs only in a foreign
 * model. */
const char *program_respell(const Program *program, const char *text, Arena *arena);

/* Does the same for a name that is to be read. That differs only for a flow that is a number under a limit, where a
 * change goes to the constant that holds the number. */
const char *program_respell_to_read(const Program *program, const char *text, Arena *arena);

/* Parses an expression that is typed outside the model, with the names of a foreign one. Returns NULL after an error.
 */
const Expr *program_parse_outcome(const Program *program, Override typed, Arena *arena, Diagnostics *diagnostics);

/* Returns the dialect that a file's extension implies, or `otherwise` if it implies none. */
Dialect dialect_of_path(const char *path, Dialect otherwise);

static inline bool path_tells_dialect(const char *path)
{
    return dialect_of_path(path, DIALECT_IMT) == dialect_of_path(path, DIALECT_DYNAMO);
}

/* All three return NULL only if the model's text cannot be read or is too large, or a supplied file has an error.
 * Syntax errors are kept for program_plan to report. The diagnostics may point into the program, so print them before
 * it is freed. A stream is read to its end, and left open. */
Program *program_read(const char *path, const ReadOptions *options, Diagnostics *diagnostics);
Program *program_from_stream(const char *name, FILE *stream, const ReadOptions *options, Diagnostics *diagnostics);
Program *program_from_text(const char *name, const char *text, size_t length, const ReadOptions *options,
                           Diagnostics *diagnostics);
void program_free(Program *program); /* It accepts NULL. */

/* Returns the texts that were read, the model's own first. They last as long as the program. */
const Source *const *program_sources(const Program *program, size_t *count);

/* These return the text, the dialect and the statements of the model's own file. The statements are as written, with
 * the notes, includes and RUNs among them. */
const Source *program_text(const Program *program);
Dialect program_dialect(const Program *program);
const Statement *program_statements(const Program *program);

/* A program always has at least one run. */
size_t program_run_count(const Program *program);

/* Returns NULL if the run has no title. Runs count from 0. */
const char *program_run_title(const Program *program, size_t run);

typedef VEC(const char *) DataPaths;

/* Lists the files from which some run may read data. The model need not compile. */
DataPaths program_data_paths(const Program *program, Arena *arena);

/* Returns the encoding that a new text of the model must have to be read together with its includes, or NULL for
 * UTF-8. */
const char *program_shared_encoding(const Program *program);

/* Makes the plan of a run in `arena`. Reports the errors and warnings of the lines that this run depends on, and no
 * others. Runs count from 0, and `overrides` may be NULL. */
Plan program_plan(const Program *program, size_t run, const Overrides *overrides, Arena *arena,
                  Diagnostics *diagnostics);

#endif
