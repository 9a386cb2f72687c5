/* The commands that need no terminal, so that the program and the library give them the same options, checks and
 * answers. Each is defined in the file of its name. */
#ifndef IMITAK_COMMAND_COMMAND_H
#define IMITAK_COMMAND_COMMAND_H

#include "src/command/options.h"
#include "src/session/job.h"

/* These are the program's exit statuses. */
typedef enum { STATUS_DONE, STATUS_FAULT, STATUS_WRONG_CALL } Status;

/* A command is given the job with its request filled in from the options, and the model not yet read. When it returns,
 * the results are flushed and checked, and the job's diagnostics are printed. Any error among them turns STATUS_DONE
 * into STATUS_FAULT, so a command that outlives its errors, as the REPL does, keeps diagnostics of its own. */
typedef Status Command(const Options *options, Job *job);

Command command_study, command_fit, command_optimise, command_sensitivity, command_loops, command_diagram;

/* Returns the part of a job's request that the options alone decide. */
static inline JobRequest command_request(const Options *options)
{
    return (JobRequest){.path = options->operand,
                        .read = options->read,
                        .overrides = options->overrides,
                        .run = options->run,
                        .run_options = options->run_options,
                        .files = options->outputs,
                        .digits = (int)options->digits,
                        .splits_figures = options->split};
}

#endif
