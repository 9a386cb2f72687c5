/* A model of the library is one compiled run of a file, with the options that it was given. Those that imitak_change
 * makes from it borrow its program. */
#ifndef IMITAK_LIBRARY_MODEL_H
#define IMITAK_LIBRARY_MODEL_H

#include "src/command/command.h"
#include "src/library/context.h"
#include "src/library/variables.h"

struct ImitakModel {
    atomic_size_t users; /* It is freed when the caller, and every object that was made from it, have let it go. */
    const ImitakModel *parent;
    Options options;
    Job job; /* Its `model` is NULL after an error. */
    VariableIndex index;
};

/* The first options say how a file is read, and the second which model is compiled from it and how that runs. */
#define READING_OPTIONS                                                                                                \
    (OPTION_BIT(OPTION_CHANGES) | OPTION_BIT(OPTION_DATA) | OPTION_BIT(OPTION_ENCODING) |                              \
     OPTION_BIT(OPTION_DATA_ENCODING) | OPTION_BIT(OPTION_DIALECT))
#define CHANGING_OPTIONS                                                                                               \
    (OPTION_BIT(OPTION_SET) | OPTION_BIT(OPTION_UNTIL) | OPTION_BIT(OPTION_EVERY) | OPTION_BIT(OPTION_PRINT) |         \
     OPTION_BIT(OPTION_CONSTANTS) | OPTION_BIT(OPTION_METHOD) | OPTION_BIT(OPTION_RUN) | OPTION_BIT(OPTION_SEED) |     \
     OPTION_BIT(OPTION_REPLICATION) | OPTION_BIT(OPTION_CLOCK) | OPTION_BIT(OPTION_EVALUATOR) |                        \
     OPTION_BIT(OPTION_AVX2) | OPTION_BIT(OPTION_PORTABLE))

/* Each call of the first needs one of the second, which accepts NULL. */
const ImitakModel *model_retain(const ImitakModel *model);
void model_release(const ImitakModel *model);

/* Returns false, with an error, if the model did not compile. */
bool model_check(ImitakContext *context, const ImitakModel *model);

/* Gives an empty list the model's warnings as printed already, so that a new compilation does not repeat them. */
void model_note_warnings(const ImitakModel *model, Diagnostics *diagnostics);

/* Opens a job on the model's program, with the model's options and more words for a command. Returns false after a
 * wrong call, whose error is in the job's diagnostics. The job must be closed even so. */
typedef struct {
    CommandId command;
    const char *const *words;
    OptionSet allowed;
} Amendment;

bool model_open_job(const ImitakModel *model, Amendment amendment, Options *options, Job *job);

#endif
