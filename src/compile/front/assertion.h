/* An assertion becomes a hidden variable that is NaN where its condition is false. So every evaluator finds a failure
 * as it finds any other fault, and at no further cost. */
#ifndef IMITAK_COMPILE_FRONT_ASSERTION_H
#define IMITAK_COMPILE_FRONT_ASSERTION_H

#include "src/compile/front/expression.h"

void assertions_define(Compiler *compiler, const Plan *plan);

/* Tells whether a name stands in an assertion, whose message is to show its value. Such a name is resolved by the
 * second function. */
bool assertion_shows(const Context *context, const Expr *name);
Term *assertion_resolve_shown(const Context *context, const Expr *name);

#endif
