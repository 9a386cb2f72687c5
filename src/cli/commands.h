/* The commands, each in the file of its name. */
#ifndef IMITAK_CLI_COMMANDS_H
#define IMITAK_CLI_COMMANDS_H

#include "src/cli/job.h"

Status command_run(Job *job);
Status command_check(Job *job);
Status command_repl(Job *job);
Status command_study(Job *job);
Status command_scheme(Job *job);
Status command_diagram(Job *job);
Status command_convert(Job *job);
Status command_help(Job *job);

/* Opens the REPL on a run that PAUSE has stopped, which is the file's run `index`. Returns whether it should go on. */
bool repl_pause(Job *job, size_t index, Run *run);

#endif
