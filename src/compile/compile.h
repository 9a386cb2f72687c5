/* Compiles the plan of one run into a model. */
#ifndef IMITAK_COMPILE_COMPILE_H
#define IMITAK_COMPILE_COMPILE_H

#include "runtime/model/model.h"
#include "src/compile/program.h"

/* Compiles into `arena`, which owns the model; the plan's own arena and its program must last as long. Reports every
 * error that it can find, and returns NULL if there was one. Several threads may compile plans of one program. */
Model *compile(const Plan *plan, Arena *arena, Diagnostics *diagnostics);

/* Works as `compile` does, but keeps the compiler in the arena too, so that probes can use the model's names. */
typedef struct Compiler Compiler;
Model *compile_for_probes(const Plan *plan, Arena *arena, Diagnostics *diagnostics, const Compiler **compiler);

#endif
