/* An array over named ranges that has no DIM has only the elements that are defined. The others are its holes. */
#ifndef IMITAK_COMPILE_RANGE_HOLES_H
#define IMITAK_COMPILE_RANGE_HOLES_H

#include "src/compile/front/scope.h"

/* Reports each equation that reads a hole, and each change that names one. */
void holes_check_reads(Compiler *compiler);

/* Reports each of these equations that reads a hole, and returns whether none does. */
bool holes_check_equations(const Equations *equations, Arena *arena, Diagnostics *diagnostics);

#endif
