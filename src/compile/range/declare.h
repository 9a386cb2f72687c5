/* Makes the symbols of the named ranges and of their labels. */
#ifndef IMITAK_COMPILE_RANGE_DECLARE_H
#define IMITAK_COMPILE_RANGE_DECLARE_H

#include "src/compile/front/scope.h"

/* Call this before the file's other names are declared. */
void ranges_declare(Compiler *compiler, const Plan *plan);

#endif
