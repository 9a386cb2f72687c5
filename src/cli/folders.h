/* Finds the program's own files. They are found from the place of the executable, so that it works from the build
 * tree, under any prefix, and after an installation has been moved. */
#ifndef IMITAK_CLI_FOLDERS_H
#define IMITAK_CLI_FOLDERS_H

#include "runtime/base/arena.h"

/* These return the folder of the library of macros, and that of the message catalogues. */
const char *folders_library(Arena *arena);
const char *folders_locale(Arena *arena);

/* These return the folder of the examples, that of the workbench's page, and that of the TextMate grammars. */
const char *folders_examples(Arena *arena);
const char *folders_workbench(Arena *arena);
const char *folders_grammars(Arena *arena);

/* Returns the path of another of our programs. */
const char *folders_program(Arena *arena, const char *name);

#endif
