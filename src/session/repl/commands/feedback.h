/* This is the command that lists the feedback loops of the run so far. */
#ifndef IMITAK_SESSION_REPL_COMMANDS_FEEDBACK_H
#define IMITAK_SESSION_REPL_COMMANDS_FEEDBACK_H

#include "src/session/repl/commands/command.h"

ReplCommandHandler feedback_command_loops;

#endif
