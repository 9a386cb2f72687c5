/* A job is one call of the program: what was asked for, and the model that it is about. It owns all that it points to,
 * so a command may return at any point, and so may one that runs out of memory. */
#ifndef IMITAK_CLI_JOB_H
#define IMITAK_CLI_JOB_H

#include "src/cli/options.h"

typedef enum { STATUS_DONE, STATUS_FAULT, STATUS_WRONG_CALL } Status;

typedef struct {
    Options options;
    Arena *arena;             /* lasts as long as the job */
    Diagnostics *diagnostics; /* whatever is not printed by the end of the job is printed then */

    Program *program; /* from job_read */

    /* From job_compile, and valid until its next call. */
    Arena *model_arena;
    Plan plan;
    Model *model;
} Job;

/* Results go to standard output, which is flushed and checked after the command returns. Errors go to the job's
 * diagnostics (with NO_SPAN if they have no place), and any of them turns STATUS_DONE into STATUS_FAULT. A command that
 * outlives its errors, as the REPL does, keeps diagnostics of its own. */
typedef Status Command(Job *job);

/* The whole of a program: sets up the locale and the signals, parses the call, answers --help and --version, and gives
 * the job to its command under a memory guard. `only` is as in options_parse. */
Status job_main(int argc, char **argv, Command *const commands[COMMAND_COUNT], CommandId only);

/* Reads the model's file, and checks that it has the run which --run asks for. Returns false after an error. */
bool job_read(Job *job);

/* The runs that were asked for, from 0: the one of --run, or else all. */
size_t job_first_run(const Job *job);
size_t job_run_count(const Job *job);

/* Frees the present model, and leaves an empty model_arena. */
void job_forget_model(Job *job);

/* Compiles a run with the options' overrides, prints the diagnostics, and returns NULL after an error. */
Model *job_compile(Job *job, size_t run);

/* The same, but the diagnostics go to the given list and nothing is printed. */
Model *job_compile_into(Job *job, size_t run, Diagnostics *diagnostics);

/* For a command that works on one run: job_read, then job_compile of the first that was asked for. */
Model *job_load(Job *job);

/* Prints the diagnostics so far, after the results so far. */
void job_print_diagnostics(Job *job);

#endif
