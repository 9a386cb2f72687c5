/* libimitak: compiles and runs IMITAK, DYNAMO, Vensim and Stella models. Build with `pkg-config --cflags --libs
 * imitak`.
 *
 * A model never changes once it is compiled, so any number of threads may share it. Each other object is used by one
 * thread at a time. Objects may be freed in any order, and every _free accepts NULL. Text is UTF-8. The library prints
 * nothing, and never ends the program. */
#ifndef IMITAK_H
#define IMITAK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ImitakContext ImitakContext;
typedef struct ImitakModel ImitakModel;
typedef struct ImitakRun ImitakRun;
typedef struct ImitakExperiment ImitakExperiment;

typedef enum {
    IMITAK_OK,
    IMITAK_FINISHED,     /* The run is over, and has no more steps or rows. */
    IMITAK_FAILED,       /* The model, its data or its run has a fault. */
    IMITAK_UNKNOWN_NAME, /* There is no such variable or element. */
    IMITAK_REFUSED,      /* An argument is wrong: the variable cannot be set, say, or the value is not finite. */
    IMITAK_NO_MEMORY,    /* Memory ran out, and the run or the experiment can only be freed. */
    IMITAK_INTERRUPTED,  /* The call was cut short. A run can go on from where it stopped. */
} ImitakStatus;

typedef enum { IMITAK_ERROR, IMITAK_WARNING, IMITAK_NOTE } ImitakSeverity;

const char *imitak_version(void);

/* Contexts. A context holds the messages and the report of the last call that it was given to, and can interrupt it. */

ImitakContext *imitak_context_new(void); /* It returns NULL if memory ran out. */
void imitak_context_free(ImitakContext *context);

/* Returns the message with this index, from 0, as the program would print it, or NULL if there are no more. */
const char *imitak_message(const ImitakContext *context, size_t index, ImitakSeverity *severity);

/* Cuts short the context's present long call, or else its next. Any thread or signal handler may call it. */
void imitak_interrupt(ImitakContext *context);

/* This is for a host, such as Python, whose handler of SIGINT only takes a note. The context drops any interrupt that
 * it has, and from now on the signal interrupts it before reaching that handler. It holds for the whole process, and
 * must be undone with NULL before the context is freed. */
void imitak_interrupt_on_sigint(ImitakContext *context);

/* Models. Options are words of the command line, such as {"--run", "2", "--set", "W=1/2/3", NULL}, or NULL for none. A
 * call that makes an object gives NULL unless it returns IMITAK_OK. */

/* Reads a file of any spelling and compiles one of its runs. If there is a `text`, it stands for the file. */
ImitakStatus imitak_load(ImitakContext *context, const char *path, const char *text, const char *const *options,
                         ImitakModel **model);

/* Compiles the model again with further options, and reads no file again. The new model keeps the old one alive. */
ImitakStatus imitak_change(ImitakContext *context, const ImitakModel *model, const char *const *options,
                           ImitakModel **changed);
void imitak_model_free(ImitakModel *model);

/* These return the title of one of the file's runs, which may be empty, and the path of one of the files that were
 * read, or NULL if the index, from 0, is past the last. */
const char *imitak_rerun(const ImitakModel *model, size_t index);
const char *imitak_file(const ImitakModel *model, size_t index);

/* Variables. A handle stands for one number in the runs of one model. The elements of an array have consecutive
 * handles, with the last index changing fastest. */

typedef size_t ImitakHandle;

typedef enum {
    IMITAK_LEVEL,
    IMITAK_RATE,
    IMITAK_AUXILIARY,
    IMITAK_CONSTANT,
    IMITAK_TABLE,  /* It is a list of constants that a table function reads. */
    IMITAK_MEMORY, /* It belongs to a scheme. */
    IMITAK_SYSTEM, /* It is TIME, DT, LENGTH or the like. */
} ImitakKind;

/* What it points to lasts as long as the model. */
typedef struct {
    const char *name;
    const char *units, *description; /* Either may be NULL. */
    ImitakKind kind;
    int is_parameter; /* imitak_begin can set it. Sizes and system quantities need imitak_change. */
    size_t rank;      /* A single number has rank 0. */
    const uint32_t *extents;
    ImitakHandle handle; /* This is the first of `count`. */
    size_t count;
} ImitakVariable;

/* These describe a variable, and a column that the model prints, or return 0 if the index, from 0, is past the last. */
int imitak_variable(const ImitakModel *model, size_t index, ImitakVariable *variable);
int imitak_column(const ImitakModel *model, size_t index, ImitakVariable *column);

/* Describes a variable or one element. A name is written as in a model: "TIME", "ЗАПАС", "PRICE(NORTH,2)". */
ImitakStatus imitak_find(ImitakContext *context, const ImitakModel *model, const char *name, ImitakVariable *found);

/* Returns the label of a position along a dimension of a handle's array, both from 0, or NULL if it has none. */
const char *imitak_label(const ImitakModel *model, ImitakHandle handle, size_t dimension, size_t position);

/* Runs. */

/* Zeros ask for the model's own values and random streams. */
typedef struct {
    const ImitakHandle *handles; /* Each of these `count` constants or levels starts from its value. */
    const double *values;
    size_t count;
    int has_seed; /* Unless this is set, `seed` is not used. */
    uint64_t seed;
    uint64_t replication; /* It counts from 1. */
} ImitakStart;

/* Computes the start and step 0. `start` may be NULL. */
ImitakStatus imitak_begin(ImitakContext *context, const ImitakModel *model, const ImitakStart *start, ImitakRun **run);
void imitak_run_free(ImitakRun *run);

/* Takes at most `steps` steps, and none that would pass the time `until`. */
ImitakStatus imitak_advance(ImitakContext *context, ImitakRun *run, uint64_t steps, double until);

/* Goes on from the present step, and at each row of the model's table puts the values of `width` handles in `rows`.
 * Returns IMITAK_FINISHED after the last row, or IMITAK_OK if `capacity` rows are full and it must be called again. */
ImitakStatus imitak_record(ImitakContext *context, ImitakRun *run, const ImitakHandle *handles, size_t width,
                           double *rows, size_t capacity, size_t *count);

/* These take `count` elements of one variable, where an element that nothing defines reads as NaN. Only a constant, a
 * level or memory can be written. Later steps see the change, but the start and this step's rates are not computed
 * again. */
ImitakStatus imitak_read(const ImitakRun *run, ImitakHandle first, double *values, size_t count);
ImitakStatus imitak_write(ImitakContext *context, ImitakRun *run, ImitakHandle first, const double *values,
                          size_t count);

typedef struct {
    const char *name; /* It is written as the inspector is called: "QWAIT(DESK)". */
    double value;
} ImitakMeasure;

/* Gives the time and then a scheme's measures so far, or none if there is no scheme. They last until the context's next
 * call. */
ImitakStatus imitak_summary(ImitakContext *context, const ImitakRun *run, const ImitakMeasure **measures,
                            size_t *count);

/* Experiments. */

/* Prepares to evaluate outcomes, which are expressions, for rows of parameters, which are whatever --set takes. Both
 * lists end with NULL. The outcomes are read at the rising `times`, or at the last step if `time_count` is 0. It takes
 * the options --runs, --draw and --threads. */
ImitakStatus imitak_experiment_new(ImitakContext *context, const ImitakModel *model, const char *const *parameters,
                                   const char *const *outcomes, const double *times, size_t time_count,
                                   const char *const *options, ImitakExperiment **experiment);
void imitak_experiment_free(ImitakExperiment *experiment);

/* Takes rows[count][parameters], makes their runs on all cores, and fills results[count][runs][times][outcomes]. A run
 * that fails has NaN, with a warning, and so has a time outside a run. */
ImitakStatus imitak_evaluate(ImitakContext *context, ImitakExperiment *experiment, const double *rows, size_t count,
                             double *results);

/* Reports. The format is "txt", "csv", "json", "svg" or "html", or NULL if only the files of -o are wanted. The text
 * lasts until the context's next call. Work that fails may still leave some. */

/* The command is "study", "fit", "optimise", "sensitivity", "loops", or "diagram", whose formats are "svg" and "dot". A
 * study is IMITAK_OK even if runs fail.
 */
ImitakStatus imitak_command(ImitakContext *context, const ImitakModel *model, const char *command,
                            const char *const *options, const char *format, const char **text);

/* Makes a whole run and reports on it, as `imitak run` does. It takes the options -o, --split and --digits. */
ImitakStatus imitak_report(ImitakContext *context, const ImitakModel *model, const ImitakStart *start,
                           const char *const *options, const char *format, const char **text);

/* The short way, which needs no context and no handles. */

/* Compiles the first run that the text describes. `name` stands for its file: messages show it, includes and data are
 * sought beside it, and its extension tells the spelling. Returns NULL only if memory ran out. */
ImitakModel *imitak_compile(const char *name, const char *text);
int imitak_model_is_valid(const ImitakModel *model);

/* Computes the start and step 0. A seed of 0 means the model's own. Returns NULL if the model is not valid or memory
 * ran out; a fault at the start is reported by the next call on the run. */
ImitakRun *imitak_start(const ImitakModel *model, uint64_t seed);
ImitakStatus imitak_step(ImitakRun *run);

/* These do what imitak_read and imitak_write do, for one number, but memory cannot be set. */
ImitakStatus imitak_get(const ImitakRun *run, const char *name, double *value);
ImitakStatus imitak_set(ImitakRun *run, const char *name, double value);

/* The texts of a diagnostic last as long as the model or run that it came from. */
typedef struct {
    ImitakSeverity severity;
    const char *file;    /* It is NULL if the diagnostic has no place. */
    size_t line, column; /* Both count from 1, and the column counts characters. */
    const char *message;
    const char *hint; /* It may be NULL. */
} ImitakDiagnostic;

/* Each fills in the diagnostic with this index, from 0, or returns 0 if there are no more. */
int imitak_model_diagnostic(const ImitakModel *model, size_t index, ImitakDiagnostic *diagnostic);
int imitak_run_diagnostic(const ImitakRun *run, size_t index, ImitakDiagnostic *diagnostic);

#ifdef __cplusplus
}
#endif

#endif
