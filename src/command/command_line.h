/* Writes commands that a user can paste into a shell. */
#ifndef IMITAK_COMMAND_COMMAND_LINE_H
#define IMITAK_COMMAND_COMMAND_LINE_H

#include "src/command/options.h"
#include "src/session/study/request.h"

/* Returns the command that was typed. */
const char *command_line_as_typed(const Options *options, Arena *arena);

typedef struct {
    const Options *options;
    const Job *job;
} CommandCall;

/* Returns the `imitak run` that repeats one run of a study or an analysis. `data` points to a CommandCall. */
const char *command_line_repeating(const void *data, const StudyRun *run, Arena *arena);

#endif
