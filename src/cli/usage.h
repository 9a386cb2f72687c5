/* Prints the answers to --help and --version on standard output. */
#ifndef IMITAK_CLI_USAGE_H
#define IMITAK_CLI_USAGE_H

#include "src/command/options.h"

void usage_print_version(void);
void usage_print_program(Arena *arena);
void usage_print_command(Arena *arena, CommandId command);

#endif
