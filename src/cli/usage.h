/* The answers to --help and --version, on standard output. */
#ifndef IMITAK_CLI_USAGE_H
#define IMITAK_CLI_USAGE_H

#include "src/cli/options.h"

void usage_print_version(void);
void usage_print_program(Arena *arena);
void usage_print_command(Arena *arena, CommandId command);

/* Prints words from the given column, to which the caller has come, breaking lines to fit a terminal. */
void usage_print_wrapped(const char *text, size_t column);

#endif
