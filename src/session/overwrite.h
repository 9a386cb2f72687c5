/* Keeps an output from replacing a file that holds the model's data. */
#ifndef IMITAK_SESSION_OVERWRITE_H
#define IMITAK_SESSION_OVERWRITE_H

#include "runtime/model/model.h"
#include "src/compile/program.h"

/* Lists the files from which the program or the model reads data. The model may be NULL. */
DataPaths overwrite_data_paths(const Program *program, const Model *model, Arena *arena);

/* Returns false, with an error, if this file is one of those. */
bool overwrite_is_allowed(const Program *program, const Model *model, const char *path, Diagnostics *diagnostics);

#endif
