/* An invocation is one call of the program: its options, and the job that they describe. */
#ifndef IMITAK_CLI_INVOCATION_H
#define IMITAK_CLI_INVOCATION_H

#include "src/command/command.h"

/* This is the whole of a program. It sets up the locale and the signals, parses the call, answers --help and --version,
 * and runs the command under a memory guard. `only` is as in options_parse. */
Status invocation_main(int argc, char **argv, Command *const commands[COMMAND_COUNT], CommandId only);

#endif
