/* Makes the columns of the table and the curves of the graphs. They are resolved with the equations, and are listed in
 * the model once the variables have slots. */
#ifndef IMITAK_COMPILE_FRONT_OUTPUTS_H
#define IMITAK_COMPILE_FRONT_OUTPUTS_H

#include "src/compile/front/scope.h"
#include "src/compile/units/check.h"

typedef struct Outputs Outputs;

Outputs *outputs_resolve(Compiler *compiler, const Plan *plan);
void outputs_find_units(const Outputs *outputs, UnitChecker *checker); /* It gives units to the expressions. */
void outputs_list(Compiler *compiler, const Outputs *outputs);

#endif
