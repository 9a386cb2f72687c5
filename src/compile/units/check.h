/* Checks the units of a model's statements against those that it declares, and infers the rest. It reads the tree,
 * since terms have lost their constants and their calls. */
#ifndef IMITAK_COMPILE_UNITS_CHECK_H
#define IMITAK_COMPILE_UNITS_CHECK_H

#include "src/compile/front/scope.h"

typedef struct UnitChecker UnitChecker;

/* Reports each name that has units and is no variable. */
void units_check_names(Compiler *compiler, const Plan *plan);

/* Warns of each mismatch, and sets Variable.units. The model must have no errors. Returns NULL if it declares no
 * units. */
UnitChecker *units_check(Compiler *compiler, const Plan *plan);

/* Returns the units of an expression of the file's names, in the model's arena, or NULL if they are not known. */
const char *units_of_expression(UnitChecker *checker, const Expr *expr);

#endif
