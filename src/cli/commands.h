/* Declares the commands that only the program has. Each is defined in the file of its name. */
#ifndef IMITAK_CLI_COMMANDS_H
#define IMITAK_CLI_COMMANDS_H

#include "src/cli/invocation.h"

Command command_run, command_check, command_repl, command_scheme, command_convert, command_serve, command_help;

/* Opens the REPL on a run that PAUSE has stopped, which is the file's run `index`. Returns whether it should go on. */
bool repl_pause(Job *job, size_t index, Run *run);

#endif
