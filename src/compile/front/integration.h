/* Reads the model's method, and finds the levels that a method other than Euler's integrates. */
#ifndef IMITAK_COMPILE_FRONT_INTEGRATION_H
#define IMITAK_COMPILE_FRONT_INTEGRATION_H

#include "src/compile/front/expression.h"

/* Sets the system's method from the plan's METHOD, if it has one. */
void integration_read_method(Compiler *compiler, const Plan *plan);

/* If a level's value is X.J+DT*(…), or a sum of several such terms, defines the level as an integral and returns true.
 * Returns false for any other level, and for all under Euler's method. The context must have its target. */
bool integration_define_level(const Context *context, const Expr *value);

/* Warns of a level that has flows, and that the method does not integrate. Call it once the level has its equation. */
void integration_lint_level(const Context *context, const Definition *definition);

#endif
